// Scenes as the package hands them over: trees of Python values, in which a tuple is a place and a value.
#pragma once

#include "fulgor/scene_document.hpp"
#include "values.hpp"

namespace fulgor::python {

/// Arrays that stand in for a file.
struct Bulk {
  std::shared_ptr<BulkData> data;
};

nb::object to_python(const SceneNode& node);

}  // namespace fulgor::python
