// Bulk data that nobody can change, and whose content therefore has to be hashed only once.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace fulgor {

/// The deleter of sealed data. It goes wherever the pointer goes, so it can carry the name.
template <class T>
struct Seal {
  struct Name {
    std::once_flag is_made;
    std::string text;
  };
  const T* data;
  std::shared_ptr<Name> name = std::make_shared<Name>();

  void operator()(const T* owned) const { std::default_delete<const T>()(owned); }
};

template <class T>
std::shared_ptr<const T> sealed(T value) {
  auto data = std::make_unique<const T>(std::move(value));
  Seal<T> seal{data.get()};
  return {data.release(), std::move(seal)};
}

/// What `make_name` gives. For sealed data it is called only the first time.
template <class T, class MakeName>
std::string remembered_name(const std::shared_ptr<const T>& data, MakeName make_name) {
  const auto* seal = std::get_deleter<Seal<T>>(data);
  if (seal == nullptr || seal->data != data.get()) return make_name();
  std::call_once(seal->name->is_made, [&] { seal->name->text = make_name(); });
  return seal->name->text;
}

}  // namespace fulgor
