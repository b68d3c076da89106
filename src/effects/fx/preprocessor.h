#pragma once

#include <string>
#include <vector>

#include "effects/fx/effect_file.h"
#include "effects/fx/token.h"

namespace tercet::detail::fx {

// The source with its directives obeyed and its macros expanded, and an End token. Each file that it reads joins
// `fileNames`, which spots are numbered by. A `builtIn` source includes only what is built in. Throws a Failure.
Tokens preprocess(const SourceText& source, bool builtIn, const ReadOptions& options,
                  std::vector<std::string>& fileNames, FilesRead& read);

}  // namespace tercet::detail::fx
