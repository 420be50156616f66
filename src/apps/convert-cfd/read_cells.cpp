#include "apps/convert-cfd/read_cells.hpp"

#include <vtkCGNSReader.h>
#include <vtkExodusIIReader.h>
#include <vtkFLUENTReader.h>
#include <vtkGenericDataObjectReader.h>
#include <vtkGenericEnSightReader.h>
#include <vtkHDFReader.h>
#include <vtkInformation.h>
#include <vtkLogger.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkOpenFOAMReader.h>
#include <vtkOutputWindow.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkVersionMacros.h>
#include <vtkXMLGenericDataObjectReader.h>

#include <algorithm>
#include <functional>

#include "apps/convert-cfd/cut_files.hpp"
#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"

namespace fulgor::convert {
namespace {

namespace fs = std::filesystem;

/// VTK's readers seldom throw. They print, and go on with what they have.
class Complaints : public vtkOutputWindow {
 public:
  void DisplayText(const char* text) override {
    const MessageTypes type = GetCurrentMessageType();
    if (type == MESSAGE_TYPE_TEXT || type == MESSAGE_TYPE_DEBUG) return;
    (type == MESSAGE_TYPE_ERROR ? errors : warnings).push_back(gist_of(text));
  }

  std::vector<std::string> errors, warnings;

 private:
  /// The first line is a place in VTK's source, and the next may start with an object's address.
  static std::string gist_of(std::string_view text) {
    text.remove_prefix(text.find('\n') + 1);
    if (const std::size_t end = text.find("): "); text.starts_with("vtk") && end != std::string_view::npos)
      text.remove_prefix(end + 3);
    if (constexpr std::string_view kNoObject = "(nullptr): "; text.starts_with(kNoObject))
      text.remove_prefix(kNoObject.size());
    std::string gist(text.substr(0, std::min<std::size_t>(text.find_last_not_of(" .\n") + 1, 300)));
    std::ranges::replace_if(gist, [](unsigned char c) { return c < ' '; }, ' ');
    return gist;
  }
};

struct Reader {
  vtkSmartPointer<vtkAlgorithm> algorithm;
  std::function<void()> select_all = [] {};  ///< Once the reader knows what the file holds.
};

template <class Kind>
vtkSmartPointer<Kind> reader_at(const fs::path& file) {
  auto reader = vtkSmartPointer<Kind>::New();
  reader->SetFileName(file.string().c_str());
  return reader;
}

Reader legacy_reader(const fs::path& file) {
  const auto reader = reader_at<vtkGenericDataObjectReader>(file);
  reader->ReadAllScalarsOn();
  reader->ReadAllColorScalarsOn();
  reader->ReadAllVectorsOn();
  reader->ReadAllNormalsOn();
  reader->ReadAllTensorsOn();
  reader->ReadAllTCoordsOn();
  reader->ReadAllFieldsOn();
  return {reader};
}

Reader cgns_reader(const fs::path& file) {
  const auto reader = reader_at<vtkCGNSReader>(file);
  return {reader, [reader] {
            reader->EnableAllBases();
            reader->EnableAllPointArrays();
            reader->EnableAllCellArrays();
          }};
}

Reader exodus_reader(const fs::path& file) {
  const auto reader = reader_at<vtkExodusIIReader>(file);
  return {reader, [reader] {
            reader->SetAllArrayStatus(vtkExodusIIReader::NODAL, 1);
            reader->SetAllArrayStatus(vtkExodusIIReader::ELEM_BLOCK, 1);
          }};
}

Reader foam_reader(const fs::path& file, Diagnostics& diagnostics) {
  if (std::error_code error; fs::exists(file.parent_path() / "processor0", error))
    diagnostics.warn("", "The folders processor0 and so on are not read.",
                     "If they hold later times, run reconstructPar.");
  const auto reader = reader_at<vtkOpenFOAMReader>(file);
  reader->CreateCellToPointOff();
  return {reader, [reader] {
            for (int i = 0; i < reader->GetNumberOfPatchArrays(); ++i) {
              const std::string name = reader->GetPatchArrayName(i);
              reader->SetPatchArrayStatus(name.c_str(), int(name.ends_with("internalMesh")));
            }
          }};
}

/// The reader also gives each zone of faces, as a second copy of the cells that touch it.
void drop_fluent_face_zones(vtkMultiBlockDataSet& zones) {
  for (unsigned i = 0; i < zones.GetNumberOfBlocks(); ++i) {
    const char* label = zones.GetMetaData(i)->Get(vtkCompositeDataSet::NAME());
    const std::string_view name = label ? label : "";
    if (!name.ends_with(":fluid") && !name.ends_with(":solid")) zones.SetBlock(i, nullptr);
  }
}

Reader reader_of(const fs::path& file, CellFamily family, Diagnostics& diagnostics) {
  switch (family) {
    case CellFamily::vtk_legacy:
      return legacy_reader(file);
    case CellFamily::vtk_xml:
      return {reader_at<vtkXMLGenericDataObjectReader>(file)};
    case CellFamily::vtk_hdf:
      return {reader_at<vtkHDFReader>(file)};
    case CellFamily::cgns:
      return cgns_reader(file);
    case CellFamily::exodus:
      return exodus_reader(file);
    case CellFamily::foam:
      return foam_reader(file, diagnostics);
    case CellFamily::fluent:
      return {reader_at<vtkFLUENTReader>(file)};
    case CellFamily::ensight:
      break;
  }
  const auto reader = vtkSmartPointer<vtkGenericEnSightReader>::New();
  reader->SetCaseFileName(file.string().c_str());
  return {reader};
}

bool read_last_time(vtkAlgorithm& reader, Diagnostics& diagnostics) {
  vtkInformation* about = reader.GetOutputInformation(0);
  auto* key = vtkStreamingDemandDrivenPipeline::TIME_STEPS();
  const int count = about->Length(key);
  if (count < 2) return reader.UpdatePiece(0, 1, 0) != 0;
  const double last = about->Get(key, count - 1);
  diagnostics.note("", formatted("Of its {} times the last is used, which is {:g}.", count, last));
  return reader.UpdateTimeStep(last) != 0;
}

constexpr std::string_view kCopyAllAgain = "Copy it again with any files that belong to it, or export it anew";

void refuse_if_cut(const fs::path& file, CellFamily family) {
  if ((family == CellFamily::exodus && is_cut_netcdf(file)) || (family == CellFamily::cgns && is_cut_adf(file)))
    throw InputError(file.string(), "it is shorter than its header states, so it is cut off", kCopyAllAgain);
  if (family == CellFamily::vtk_legacy && is_unended_legacy_text(file))
    throw InputError(file.string(), "its last line has no end, so it may be cut off",
                     "If it is whole, add a line break");
}

}  // namespace

CellMesh read_with_vtk(const fs::path& file, CellFamily family, Diagnostics& diagnostics) try {
  refuse_if_cut(file, family);
  vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_OFF);
  const auto complaints = vtkSmartPointer<Complaints>::Take(new Complaints);
  vtkOutputWindow::SetInstance(complaints);
  const auto check = [&](bool is_done) {
    // The legacy reader only warns of a file that is cut off.
    if (family == CellFamily::vtk_legacy && complaints->errors.empty()) complaints->errors = complaints->warnings;
    if (is_done && complaints->errors.empty()) return;
    throw InputError(file.string(),
                     formatted("it is damaged, cut off or of another format (VTK says: {})",
                               complaints->errors.empty() ? "nothing" : complaints->errors[0]),
                     kCopyAllAgain);
  };

  const Reader reader = reader_of(fs::absolute(file), family, diagnostics);
  reader.algorithm->UpdateInformation();
  check(true);
  reader.select_all();
  check(read_last_time(*reader.algorithm, diagnostics));
  vtkDataObject* data = reader.algorithm->GetOutputDataObject(0);
  if (family == CellFamily::fluent) drop_fluent_face_zones(*vtkMultiBlockDataSet::SafeDownCast(data));
  CellMesh mesh = merge_blocks(data, file.string(), diagnostics);
  check(true);
  remove_repeats(complaints->warnings);
  for (const std::string& warning : complaints->warnings) diagnostics.note("", formatted("VTK says: {}.", warning));
  return mesh;
} catch (const InputError&) {
  throw;
} catch (const std::exception& error) {
  throw InputError(file.string(), formatted("VTK gave up on it ({})", in_quotes(error.what())), kCopyAllAgain);
}

}  // namespace fulgor::convert
