#include <BRepBuilderAPI_Sewing.hxx>
#include <BRepGProp.hxx>
#include <BRep_Tool.hxx>
#include <GProp_GProps.hxx>
#include <IGESCAFControl_Reader.hxx>
#include <Interface_Check.hxx>
#include <Interface_CheckIterator.hxx>
#include <Interface_InterfaceModel.hxx>
#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <TDataStd_Name.hxx>
#include <TDocStd_Document.hxx>
#include <TopExp.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Iterator.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XCAFApp_Application.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XCAFPrs.hxx>
#include <XCAFPrs_DocumentExplorer.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <algorithm>
#include <fstream>
#include <set>
#include <unordered_map>

#include "apps/convert-cad/convert.hpp"
#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/mesh/cad_file.hpp"
#include "io/mesh/mesh_input.hpp"

namespace fulgor::convert {
namespace {

namespace fs = std::filesystem;
using Document = occ::handle<TDocStd_Document>;

constexpr double kMinSewingGap = 1e-3;  // mm
constexpr std::size_t kMostBodies = 1'000'000;

/// Both formats have a last line, which OpenCASCADE does not insist on.
void check_ends(const fs::path& file, CadFormat format) {
  std::ifstream stream(file, std::ios::binary | std::ios::ate);
  std::string tail(std::clamp<std::streamoff>(stream.tellg(), 0, 1 << 16), 0);
  if (!stream.seekg(-std::ssize(tail), std::ios::end).read(tail.data(), std::ssize(tail)))
    throw InputError(file.string(), "it cannot be read", "Check its permissions");
  tail.erase(tail.find_last_not_of(std::string_view("\0 \t\r\n\x1A", 6)) + 1);
  if (tail.find('\0') != std::string::npos)
    throw InputError(file.string(), "it is in UTF-16, or is not text", "Unpack it, or save it as plain ASCII");
  const bool is_step = format == CadFormat::step;
  if (is_step ? upper_case(tail).find("END-ISO-10303-21") != std::string::npos
              : tail.size() >= 80 && tail[tail.size() - 80] == 'S' && tail[tail.size() - 8] == 'T')
    return;
  throw InputError(file.string(),
                   formatted("it lacks the last line of {} file, so it is cut off or of another kind",
                             is_step ? "a STEP" : "an IGES"),
                   kAgain);
}

/// OpenCASCADE goes on past what it cannot read or build. That is an error if geometry is lost.
void check_faults(XSControl_WorkSession& session, const Interface_CheckIterator& checks, bool are_of_transfer,
                  const fs::path& file, Diagnostics& diagnostics) {
  std::vector<std::string> warnings;
  for (checks.Start(); checks.More(); checks.Next()) {
    const Interface_Check& check = *checks.Value();
    if (!check.HasFailed()) continue;
    const int number = checks.Number();
    const auto entity = number > 0 ? session.Model()->Value(number) : check.Entity();
    const std::string_view type = entity.IsNull() ? "" : entity->DynamicType()->Name();
    const std::string fault = formatted("{}{}{}", type, type.empty() ? "" : ": ", in_quotes(check.CFail(1)));
    const bool is_geometry = std::ranges::any_of(std::array{"StepShape_", "StepGeom_", "IGESGeom_", "IGESSolid_"},
                                                 [&](const char* family) { return type.starts_with(family); });
    const bool is_mended =
        are_of_transfer && is_geometry && session.TransferReader()->TransientProcess()->IsBound(entity);
    if ((is_geometry && !is_mended) || (entity.IsNull() && !are_of_transfer))
      throw InputError(file.string(), formatted("some of it cannot be read ({})", fault), kAgain);
    warnings.push_back(fault);
  }
  if (!warnings.empty())
    diagnostics.warn("", formatted("OpenCASCADE passed over faults: {}.", listed(warnings, 3)),
                     "Check that the part looks right in `fulgor view`.");
}

template <class Reader>
void transfer(Reader& reader, const XSControl_Reader& core, const fs::path& file, const Document& document,
              Diagnostics& diagnostics) {
  if (reader.ReadFile(file.string().c_str()) != IFSelect_RetDone)
    throw InputError(file.string(), "its text cannot be parsed", kAgain);
  XSControl_WorkSession& session = *core.WS();
  check_faults(session, session.ModelCheckList(false), false, file, diagnostics);
  const bool has_shapes = reader.Transfer(document);
  if (const auto process = session.TransferReader()->TransientProcess(); !process.IsNull())
    check_faults(session, process->CheckList(true), true, file, diagnostics);
  if (!has_shapes) throw InputError(file.string(), "it holds no shapes", "Export solids or surfaces");
}

Document read_document(const fs::path& file, CadFormat format, Diagnostics& diagnostics) {
  Message::DefaultMessenger()->ChangePrinters().Clear();
  Document document;
  XCAFApp_Application::GetApplication()->NewDocument("BinXCAF", document);
  XCAFDoc_DocumentTool::SetLengthUnit(document, 0.001);
  if (format == CadFormat::iges) {
    IGESCAFControl_Reader reader;
    transfer(reader, reader, file, document, diagnostics);
    return document;
  }
  STEPCAFControl_Reader reader;
  reader.SetGDTMode(false);
  reader.SetViewMode(false);
  reader.SetPropsMode(false);
  transfer(reader, reader.Reader(), file, document, diagnostics);
  // The cache would not know when one of those files had changed.
  if (!reader.ExternFiles().IsEmpty())
    throw InputError(file.string(), "its parts are in other files", "Export the assembly as one file");
  NCollection_Sequence<TCollection_AsciiString> lengths, angles, solid_angles;
  reader.ChangeReader().FileUnits(lengths, angles, solid_angles);
  if (lengths.IsEmpty()) diagnostics.note("", "It states no unit of length, so mm are assumed.");
  return document;
}

std::string color_of(const XCAFPrs_Style& style) {
  if (!style.IsSetColorSurf()) return "";
  Vector rgb{};
  style.GetColorSurf().Values(rgb[0], rgb[1], rgb[2], Quantity_TOC_sRGB);
  return color_text(rgb);
}

/// Without the names that OpenCASCADE makes up.
std::string name_of(const TDF_Label& label) {
  occ::handle<TDataStd_Name> attribute;
  if (!label.FindAttribute(TDataStd_Name::GetID(), attribute)) return "";
  const std::string name = TCollection_AsciiString(attribute->Get()).ToCString();
  const bool is_made_up =
      std::ranges::count(std::array<std::string_view, 5>{"SOLID", "SHELL", "FACE", "COMPOUND", "ASSEMBLY"}, name) > 0 ||
      name.starts_with("=>") || name.starts_with("Open CASCADE ");
  return is_made_up ? "" : name;
}

using Labels = std::unordered_map<TopoDS_Shape, MeshFace, TopTools_ShapeMapHasher, TopTools_ShapeMapHasher>;

/// For each face of a placed part. A face's own colour beats its solid's, and that the part's.
Labels labels_of(const XCAFPrs_DocumentExplorer& explorer, const TopoDS_Shape& part) {
  const XCAFPrs_DocumentNode& node = explorer.Current();
  std::string name = name_of(node.RefLabel);
  for (int depth = explorer.CurrentDepth(); name.empty() && depth-- > 0;)
    name = name_of(explorer.Current(depth).RefLabel);
  Labels labels;
  for (const TopoDS_Shape& face : faces_of(part)) labels[face] = {.part = name, .color = color_of(node.Style)};
  NCollection_IndexedDataMap<TopoDS_Shape, XCAFPrs_Style, TopTools_ShapeMapHasher> styles;
  XCAFPrs::CollectStyleSettings(node.RefLabel, node.Location, styles);
  for (int type = TopAbs_COMPOUND; type <= TopAbs_FACE; ++type) {
    for (int i = 1; i <= styles.Extent(); ++i) {
      const TopoDS_Shape& shape = styles.FindKey(i);
      if (shape.ShapeType() != type || shape.IsPartner(part) || !styles(i).IsSetColorSurf()) continue;
      for (const TopoDS_Shape& face : faces_of(shape)) labels[face].color = color_of(styles(i));
    }
  }
  return labels;
}

Body body_of(const TopoDS_Shape& shape, Labels& labels) {
  Body body{shape};
  for (const TopoDS_Shape& face : faces_of(shape)) body.faces.push_back(labels[face]);
  return body;
}

using LabelledFaces = std::vector<std::pair<TopoDS_Shape, MeshFace>>;

/// Faces that share edges become one body.
std::vector<Body> sewn(const LabelledFaces& faces) {
  double gap = kMinSewingGap;
  for (const auto& [face, label] : faces) gap = std::max(gap, BRep_Tool::Tolerance(TopoDS::Face(face)));
  BRepBuilderAPI_Sewing sewing(gap);
  for (const auto& [face, label] : faces) sewing.Add(face);
  sewing.Perform();
  Labels labels;
  for (const auto& [face, label] : faces)
    for (const TopoDS_Shape& piece : faces_of(sewing.Modified(face))) labels[piece] = label;
  std::vector<Body> bodies;
  for (TopExp_Explorer shell(sewing.SewedShape(), TopAbs_SHELL); shell.More(); shell.Next())
    bodies.push_back(body_of(shell.Current(), labels));
  for (TopExp_Explorer face(sewing.SewedShape(), TopAbs_FACE, TopAbs_SHELL); face.More(); face.Next())
    bodies.push_back(body_of(face.Current(), labels));
  return bodies;
}

/// Whether the faces of a closed shell lie back to back.
bool is_collapsed(const Body& body) {
  if (!BRep_Tool::IsClosed(body.shape)) return false;
  GProp_GProps volume, area;
  BRepGProp::VolumeProperties(body.shape, volume);
  BRepGProp::SurfaceProperties(body.shape, area);
  return std::abs(volume.Mass()) < kMinSewingGap * area.Mass() / 4;
}

/// Faces that belong to no solid, as all do in most IGES files.
class LooseFaces {
 public:
  /// Adds those of `shape`. Each compound in it starts a group.
  void add(const TopoDS_Shape& shape, Labels& labels) {
    if (shape.ShapeType() == TopAbs_FACE) groups_.back().emplace_back(shape, labels[shape]);
    if (shape.ShapeType() != TopAbs_COMPOUND && shape.ShapeType() != TopAbs_SHELL) return;
    start_group();
    for (TopoDS_Iterator member(shape); member.More(); member.Next()) add(member.Value(), labels);
  }

  void start_group() {
    if (!groups_.back().empty()) groups_.emplace_back();
  }

  /// Where two solids touch, each edge of their common face has four faces to choose from. Only the file's groups can
  /// then tell which belong together.
  void sew(std::vector<Body>& bodies, Diagnostics& diagnostics) {
    LabelledFaces all;
    for (const LabelledFaces& group : groups_) all.insert(all.end(), group.begin(), group.end());
    if (all.empty()) return;
    std::vector<Body> made = sewn(all);
    if (auto solids = solids_of_groups(); solids && sizes_of(*solids) != sizes_of(made)) made = std::move(*solids);
    if (std::ranges::any_of(made, is_collapsed))
      diagnostics.warn("", "Some of its faces lie on one another, so it is not clear which solid they bound.",
                       "Export it as STEP, or as IGES solids.");
    bodies.insert(bodies.end(), made.begin(), made.end());
    groups_.assign(1, {});
  }

 private:
  static std::multiset<std::size_t> sizes_of(const std::vector<Body>& bodies) {
    std::multiset<std::size_t> sizes;
    for (const Body& body : bodies) sizes.insert(body.faces.size());
    return sizes;
  }

  /// Unset unless there are several groups, and each closes by itself.
  [[nodiscard]] std::optional<std::vector<Body>> solids_of_groups() const {
    if (groups_.size() < 2) return std::nullopt;
    std::vector<Body> solids;
    for (const LabelledFaces& group : groups_) {
      for (Body& body : group.empty() ? std::vector<Body>{} : sewn(group)) {
        if (body.shape.ShapeType() != TopAbs_SHELL || !BRep_Tool::IsClosed(body.shape)) return std::nullopt;
        solids.push_back(std::move(body));
      }
    }
    return solids;
  }

  std::vector<LabelledFaces> groups_{1};
};

}  // namespace

std::vector<TopoDS_Shape> faces_of(const TopoDS_Shape& shape) {
  NCollection_IndexedMap<TopoDS_Shape, TopTools_ShapeMapHasher> faces;
  TopExp::MapShapes(shape, TopAbs_FACE, faces);
  std::vector<TopoDS_Shape> list;
  for (int i = 1; i <= faces.Extent(); ++i) list.push_back(faces(i));
  return list;
}

std::vector<Body> read_bodies(const fs::path& file, Diagnostics& diagnostics) {
  const CadFormat format = cad_format(file).value();
  check_ends(file, format);
  const Document document = read_document(file, format, diagnostics);
  std::vector<Body> bodies;
  LooseFaces loose;
  TDF_Label last_parent;
  for (XCAFPrs_DocumentExplorer parts(document, XCAFPrs_DocumentExplorerFlags_OnlyLeafNodes); parts.More();
       parts.Next()) {
    TopoDS_Shape part = XCAFDoc_ShapeTool::GetShape(parts.Current().RefLabel);
    if (part.IsNull()) continue;
    part.Move(parts.Current().Location, false);
    Labels labels = labels_of(parts, part);
    for (TopExp_Explorer solid(part, TopAbs_SOLID); solid.More(); solid.Next())
      bodies.push_back(body_of(solid.Current(), labels));
    const TDF_Label parent = parts.CurrentDepth() > 0 ? parts.Current(parts.CurrentDepth() - 1).Label : TDF_Label();
    if (parent != std::exchange(last_parent, parent)) loose.start_group();
    loose.add(part, labels);
    if (format == CadFormat::step) loose.sew(bodies, diagnostics);  // In IGES, each face may be a part of its own.
    if (bodies.size() > kMostBodies)
      throw InputError(file.string(), formatted("it has more than {} bodies", kMostBodies), "Export fewer parts");
  }
  loose.sew(bodies, diagnostics);
  std::erase_if(bodies, [](const Body& body) { return body.faces.empty(); });
  if (bodies.empty()) throw InputError(file.string(), "it holds no faces", "Export solids or surfaces, and not curves");
  return bodies;
}

}  // namespace fulgor::convert
