#include "support/messages.hpp"

namespace fulgor {

testing::AssertionResult mentions(const std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts)
    if (text.find(part) == std::string::npos)
      return testing::AssertionFailure() << '"' << part << "\" is not in: " << text;
  return testing::AssertionSuccess();
}

testing::AssertionResult any_mentions(const std::vector<std::string>& texts,
                                      std::initializer_list<std::string_view> parts) {
  std::string all;
  for (const std::string& text : texts) {
    if (mentions(text, parts)) return testing::AssertionSuccess();
    all += "\n" + text;
  }
  return testing::AssertionFailure() << "None mentions \"" << *parts.begin() << "\" with the rest:" << all;
}

testing::AssertionResult any_mentions(const Diagnostics& diagnostics, std::initializer_list<std::string_view> parts) {
  std::vector<std::string> texts;
  for (const Diagnostic& each : diagnostics.all()) texts.push_back(each.text());
  return any_mentions(texts, parts);
}

}  // namespace fulgor
