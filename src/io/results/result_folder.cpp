#include "io/results/result_folder.hpp"

#include <algorithm>
#include <set>

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/results/archive.hpp"
#include "io/results/export_text.hpp"

namespace fulgor {

PlannedFile streamed_file(std::string name, std::function<void(std::ostream&)> write) {
  return {std::move(name),
          [write = std::move(write)](const std::filesystem::path& file) { write_stream(file, write); }};
}

PlannedFile text_file(std::string name, std::function<std::string()> text) {
  return streamed_file(std::move(name), [text = std::move(text)](std::ostream& out) { out << text(); });
}

PlannedFile page_file(const std::filesystem::path& folder, std::function<std::string(const std::string&)> text) {
  return text_file(kPageFile,
                   [title = folder.empty() ? "." : folder.string(), text = std::move(text)] { return text(title); });
}

ResultFiles FolderPlan::names() const {
  ResultFiles names;
  for (const auto& [owner, planned] : files) {
    std::vector<std::string>& of_owner = names[owner];
    for (const PlannedFile& file : planned) of_owner.push_back(file.name);
  }
  return names;
}

std::string file_word(std::string_view name) {
  constexpr std::size_t kMaxBytes = 110;  // Two of them and an ending fit in the 255 that disks allow.
  std::string word = escaped_name(name, R"(/\:*?"<>|)");
  std::size_t end = std::min(word.size(), kMaxBytes);
  while (end > 0 && (static_cast<unsigned char>(word[end]) & 0xC0U) == 0x80U) --end;  // Not within a UTF-8 character.
  word.resize(end);
  return word;
}

void name_files(FolderPlan& plan, std::string_view kind, const IsTaken& is_taken) {
  std::set<std::string> claimed;  // In upper case, since many disks do not tell the cases apart.
  const auto claim = [&](const std::string& stem, std::vector<PlannedFile>& files) {
    const auto clashes = [&](const PlannedFile& file) {
      return claimed.contains(upper_case(stem + file.name)) || (is_taken && is_taken(stem + file.name));
    };
    if (std::ranges::any_of(files, clashes)) return false;
    for (PlannedFile& file : files) claimed.insert(upper_case(file.name.insert(0, stem)));
    return true;
  };
  std::vector<std::string> displaced;
  for (auto& [name, files] : plan.files)
    if (!claim(file_word(name), files)) displaced.push_back(name);
  int number = 1;
  for (const std::string& name : displaced) {
    std::vector<PlannedFile>& files = plan.files[name];
    while (!claim(formatted("{}~{}", file_word(name), number++), files)) {
    }
    plan.diagnostics.note(
        "", formatted("A file of {} {} would have the name of another file, so its files are named like {}.", kind,
                      in_quotes(name), in_quotes(files.front().name)));
  }
}

std::string free_name(const std::string& stem, const std::string& ending, const IsTaken& is_taken) {
  std::string name = stem + ending;
  for (int number = 1; is_taken(name); ++number) name = formatted("{}~{}{}", stem, number, ending);
  return name;
}

void write_plan(const FolderPlan& plan, const std::function<std::string()>& summary,
                const std::filesystem::path& folder) {
  StagedFiles staged(folder);
  std::vector<PlannedFile> others;
  for (const auto& [owner, files] : plan.files) {
    for (const PlannedFile& file : files) {
      if (file.name == kArchiveFile)
        staged.add(file.name, file.write);
      else
        others.push_back(file);
    }
  }
  staged.add_all(others);
  const std::string text = summary();
  staged.amend(kArchiveFile, [&](const std::filesystem::path& archive) { add_summary_to_archive(archive, text); });
  staged.add_bytes(kSummaryFile, text);  // Last, so that a new summary means a new result.
  staged.commit();
}

}  // namespace fulgor
