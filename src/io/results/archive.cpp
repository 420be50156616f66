#include "io/results/archive.hpp"

#include <highfive/H5File.hpp>
#include <highfive/H5Utility.hpp>
#include <map>
#include <mutex>
#include <utility>

#include "io/results/export_text.hpp"
#include "io/results/fields.hpp"

namespace fulgor {
namespace {

/// HDF5 keeps small writes until their dataset is closed, when a failure can no longer be told.
struct UnbufferedWrites {
  static void apply(hid_t properties) {
    H5Pset_sieve_buf_size(properties, 0);
    // The folder is locked already. A child process would inherit a lock of the file, and keep it from being reopened.
    H5Pset_file_locking(properties, false, true);
  }
};

/// HDF5 cannot close a file on a full disk. Its own clean-up at exit would try again and again, and then complain.
class Hdf5Library {
 public:
  Hdf5Library() {
    H5dont_atexit();
    HighFive::register_logging_callback([](auto&&... /*unused*/) {});
  }
  Hdf5Library(const Hdf5Library&) = delete;
  Hdf5Library& operator=(const Hdf5Library&) = delete;
  ~Hdf5Library() {
    if (unfinished_files == 0) H5close();
  }

  std::mutex mutex;
  int unfinished_files = 0;
};

void write_in_turn(const std::filesystem::path& file, HighFive::File::AccessMode mode,
                   const std::function<void(HighFive::File&)>& write) {
  static Hdf5Library library;
  const std::scoped_lock lock(library.mutex);
  library.unfinished_files += 1;
  const HighFive::SilenceHDF5 quiet;
  HighFive::FileAccessProps access;
  access.add(UnbufferedWrites());
  HighFive::File h5(file.string(), mode, access);
  write(h5);
  h5.flush();
  library.unfinished_files -= 1;
}

HighFive::DataType hdf5_type_of(const FieldNumber& number) {
  return std::visit(
      []<class Number>(Number /*any*/) -> HighFive::DataType { return HighFive::create_datatype<Number>(); }, number);
}

std::span<const std::byte> bytes_of(const FieldNumber& number) {
  return std::visit([](const auto& value) { return std::as_bytes(std::span(&value, 1)); }, number);
}

HighFive::Group group_in(HighFive::Group& parent, const std::string& name) {
  if (name.empty()) return parent;
  return parent.exist(name) ? parent.getGroup(name) : parent.createGroup(name);
}

HighFive::DataSet new_dataset(HighFive::Group& group, const std::string& name, const FieldNumber& type,
                              const HighFive::DataSpace& space, const FieldUnit& unit) {
  HighFive::DataSet set = group.createDataSet(name, space, hdf5_type_of(type));
  set.createAttribute("units", unit.symbol.empty() ? std::string("1") : unit.symbol);
  return set;
}

/// One number or one text for each entry of a list.
struct Column {
  std::string name;
  FieldUnit unit;
  FieldValue example;
  std::vector<std::byte> numbers;
  std::vector<std::string> texts;

  void add(const FieldValue& value) {
    if (const auto* text = std::get_if<FieldText>(&value.content))
      texts.push_back(text->text);
    else
      std::ranges::copy(bytes_of(std::get<FieldNumber>(value.content)), std::back_inserter(numbers));
  }

  void write(HighFive::Group& group) const {
    const auto* type = std::get_if<FieldNumber>(&example.content);
    if (type == nullptr) {
      group.createDataSet(name, texts);
      return;
    }
    const HighFive::DataSpace space{numbers.size() / bytes_of(*type).size()};
    HighFive::DataSet set = new_dataset(group, name, *type, space, unit);
    if (!numbers.empty()) set.write_raw(static_cast<const void*>(numbers.data()), hdf5_type_of(*type));
  }
};

/// A list of numbers or of texts is one dataset. A list of tables is a group, with a dataset for each of their fields.
void write_columns(HighFive::Group& group, const std::string& name, const ResultField& field, const FieldList& list) {
  const FieldValue example = list.example();
  const auto* table = std::get_if<FieldTable>(&example.content);
  if (table == nullptr) {
    Column column{name, field.unit, example};
    list.for_each([&](std::string_view /*name*/, const FieldValue& value) { column.add(value); });
    column.write(group);
    return;
  }
  std::vector<Column> columns;
  for_each_field(*table, kArchive, [&](const std::string& own, const ResultField& of_entry, const FieldValue& value) {
    columns.push_back({own, of_entry.unit, value});
  });
  list.for_each([&](std::string_view /*name*/, const FieldValue& entry) {
    auto column = columns.begin();
    for_each_field(std::get<FieldTable>(entry.content), kArchive,
                   [&](const auto& /*name*/, const auto& /*field*/, const FieldValue& value) { column++->add(value); });
  });
  HighFive::Group of_list = group_in(group, name);
  for (const Column& column : columns) column.write(of_list);
}

/// A number is a dataset, or an attribute if its name has an "@".
void write_number(HighFive::Group& group, const std::string& name, const ResultField& field,
                  const FieldNumber& number) {
  const HighFive::DataSpace scalar = HighFive::DataSpace::Scalar();
  const HighFive::DataType type = hdf5_type_of(number);
  const void* const value = bytes_of(number).data();
  if (field.names[std::size_t(kArchive)]->find('@') == std::string::npos) {
    new_dataset(group, name, number, scalar, field.unit).write_raw(value, type);
    return;
  }
  const std::size_t at = name.rfind('@');
  const std::string attribute = name.substr(at + 1);
  (at == 0 ? group.createAttribute(attribute, scalar, type)
           : group.getDataSet(name.substr(0, at)).createAttribute(attribute, scalar, type))
      .write_raw(value, type);
}

class FieldWriter {
 public:
  void write(HighFive::Group group, const FieldTable& table) {
    for_each_field(table, kArchive, [&](const std::string& name, const ResultField& field, const FieldValue& value) {
      write(group, name, field, value);
    });
  }

  /// Writes only the arrays that have `total_rows`, after the rows that their datasets have had.
  void append(const HighFive::Group& group, const FieldTable& table) {
    for_each_field(table, kArchive,
                   [&](const std::string& name, const ResultField& /*field*/, const FieldValue& value) {
                     if (const auto* inner = std::get_if<FieldTable>(&value.content))
                       append(group.getGroup(name), *inner);
                     if (const auto* array = std::get_if<FieldArray>(&value.content); array && array->total_rows)
                       append(group.getDataSet(name), *array);
                   });
  }

 private:
  void write(HighFive::Group& group, const std::string& name, const ResultField& field, const FieldValue& value) {
    if (const auto* number = std::get_if<FieldNumber>(&value.content)) write_number(group, name, field, *number);
    if (const auto* text = std::get_if<FieldText>(&value.content)) group.createAttribute(name, text->text);
    if (const auto* array = std::get_if<FieldArray>(&value.content)) write(group, name, field, *array);
    if (const auto* table = std::get_if<FieldTable>(&value.content)) write(group_in(group, name), *table);
    if (const auto* list = std::get_if<FieldList>(&value.content)) write(group, name, field, *list);
  }

  void write(HighFive::Group& group, const std::string& name, const ResultField& field, const FieldList& list) {
    if (!list.is_named) {
      write_columns(group, name, field, list);
      return;
    }
    const std::size_t star = name.find("/*");
    HighFive::Group of_list = group_in(group, name.substr(0, star));
    const std::string ending = star == std::string::npos ? "" : name.substr(star + 2);
    list.for_each([&](std::string_view entry, const FieldValue& value) {
      write(of_list, (field.escapes_names ? escaped_name(entry, "/") : std::string(entry)) + ending, field, value);
    });
  }

  void write(HighFive::Group& group, const std::string& name, const ResultField& field, const FieldArray& array) {
    array.check_size(name);
    std::vector<std::size_t> shape = array.shape;
    if (array.is_one_row) shape.insert(shape.begin(), 1);
    if (array.total_rows) shape[0] = *array.total_rows;
    HighFive::DataSet set = new_dataset(group, name, array.type, HighFive::DataSpace(shape), field.unit);
    if (array.total_rows)
      append(set, array);
    else if (array.count > 0)
      set.write_raw(array.data, hdf5_type_of(array.type));
  }

  void append(const HighFive::DataSet& set, const FieldArray& array) {
    const std::string path = set.getPath();
    array.check_size(path);
    std::vector<std::size_t> first(array.shape.size());
    first[0] = std::exchange(rows_written_[path], rows_written_[path] + array.shape[0]);
    if (array.count > 0) set.select(first, array.shape).write_raw(array.data, hdf5_type_of(array.type));
  }

  std::map<std::string, std::size_t> rows_written_;
};

}  // namespace

void write_archive(const std::filesystem::path& file, const std::string& scene_text, const FieldTable& result,
                   const std::function<void(const FieldSink&)>& stretches) {
  write_in_turn(file, HighFive::File::Truncate, [&](HighFive::File& h5) {
    h5.createDataSet("scene", scene_text);
    const HighFive::Group root = h5.getGroup("/");
    FieldWriter writer;
    writer.write(root, result);
    if (stretches) stretches([&](const FieldTable& stretch) { writer.append(root, stretch); });
  });
}

void add_summary_to_archive(const std::filesystem::path& file, const std::string& summary) {
  write_in_turn(file, HighFive::File::ReadWrite, [&](HighFive::File& h5) { h5.createDataSet("summary", summary); });
}

}  // namespace fulgor
