// The C interface has names for the entries of an object's table of functions.
#define CINTERFACE
#include "d3d11/driver_spy.h"

#include <d3d11_2.h>

#include <bit>
#include <utility>

namespace tercet::test {
namespace {

// The interfaces that Wine 10 gives these objects.
ID3D11Device2Vtbl removedDeviceTable;
ID3D11DeviceContext1Vtbl countingTable, removedContextTable;
decltype(countingTable.DrawIndexedInstanced) trueDraw = nullptr;
decltype(countingTable.UpdateSubresource) trueUpdate = nullptr;
ID3D11Device* latestDevice = nullptr;
ID3D11DeviceContext* latestContext = nullptr;

template <class... Arguments>
HRESULT STDMETHODCALLTYPE refuseAsRemoved(Arguments...) {
  return DXGI_ERROR_DEVICE_REMOVED;
}

template <class... Arguments>
void STDMETHODCALLTYPE ignoreCall(Arguments...) {}

void STDMETHODCALLTYPE countDraw(ID3D11DeviceContext1* context, UINT indices, UINT instances, UINT firstIndex,
                                 INT firstVertex, UINT firstInstance) {
  ++driverSpy().drawCalls;
  trueDraw(context, indices, instances, firstIndex, firstVertex, firstInstance);
}

void STDMETHODCALLTYPE countUpdate(ID3D11DeviceContext1* context, ID3D11Resource* resource, UINT part,
                                   const D3D11_BOX* box, const void* bytes, UINT rowBytes, UINT layerBytes) {
  D3D11_RESOURCE_DIMENSION kind{};
  resource->lpVtbl->GetType(resource, &kind);
  if (kind == D3D11_RESOURCE_DIMENSION_BUFFER) {
    auto* buffer = reinterpret_cast<ID3D11Buffer*>(resource);
    D3D11_BUFFER_DESC desc{};
    buffer->lpVtbl->GetDesc(buffer, &desc);
    driverSpy().bufferBytes += box ? box->right - box->left : desc.ByteWidth;
  }
  trueUpdate(context, resource, part, box, bytes, rowBytes, layerBytes);
}

template <class Table, class Object>
Table& replaceTable(Object* object, Table& table) {
  table = *reinterpret_cast<const Table*>(object->lpVtbl);
  object->lpVtbl = reinterpret_cast<decltype(object->lpVtbl)>(&table);
  return table;
}

}  // namespace

void DriverSpy::removeDevice() {
  auto& device = replaceTable(latestDevice, removedDeviceTable);
  device.GetDeviceRemovedReason = refuseAsRemoved;
  device.CreateBuffer = refuseAsRemoved;
  device.CreateTexture2D = refuseAsRemoved;
  device.CreateVertexShader = refuseAsRemoved;
  device.CreateInputLayout = refuseAsRemoved;
  auto& context = replaceTable(latestContext, removedContextTable);
  context.Draw = ignoreCall;
  context.DrawIndexedInstanced = ignoreCall;
  context.UpdateSubresource = ignoreCall;
  context.Map = refuseAsRemoved;
}

DriverSpy& driverSpy() {
  static DriverSpy spy;
  return spy;
}

}  // namespace tercet::test

// Being in the program, this is linked in place of the library's.
extern "C" HRESULT WINAPI D3D11CreateDevice(  // NOLINT(readability-*)
    IDXGIAdapter* adapter, D3D_DRIVER_TYPE type, HMODULE software, UINT flags, const D3D_FEATURE_LEVEL* levels,
    UINT levelCount, UINT version, ID3D11Device** device, D3D_FEATURE_LEVEL* level, ID3D11DeviceContext** context) {
  using namespace tercet::test;
  if (driverSpy().refuseDevices) return DXGI_ERROR_UNSUPPORTED;
  const auto create =
      std::bit_cast<decltype(&D3D11CreateDevice)>(GetProcAddress(LoadLibraryA("d3d11.dll"), "D3D11CreateDevice"));
  const HRESULT result = create(adapter, type, software, flags, levels, levelCount, version, device, level, context);
  if (FAILED(result)) return result;
  ++driverSpy().devicesMade;
  latestDevice = *device;
  latestContext = *context;
  trueDraw = std::exchange(replaceTable(*context, countingTable).DrawIndexedInstanced, countDraw);
  trueUpdate = std::exchange(countingTable.UpdateSubresource, countUpdate);
  return result;
}
