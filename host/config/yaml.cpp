#include "config/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>
#include <boost/algorithm/string/replace.hpp>

#include <map>
#include <optional>
#include <set>
#include <sstream>

namespace loshu::host {
namespace {

using Kind = YamlNode::Kind;

constexpr u64 max_yaml_depth = 32, max_expanded_size = 8 * largest_config;

std::string place(const std::string& file, const YAML::Mark& mark) {
  return fmt::format("{}:{}:{}", file, std::max(mark.line, 0) + 1, std::max(mark.column, 0) + 1);
}

// Turns alternating keys and values into entries. A map's own keys beat merged ones.
void pair_up(YamlNode& map) {
  std::set<std::string_view> keys;
  std::vector<const YamlNode*> merged;
  for (std::size_t i = 0; i + 1 < map.items.size(); i += 2) {
    const auto &key = map.items[i], &value = map.items[i + 1];
    if (!keys.insert(key->text("a key")).second)
      key->fail(fmt::format("duplicate key '{}'; give it once", key->scalar));
    if (key->scalar == "<<") {
      merged = value->list("<<");
    } else {
      map.entries.push_back({key, value});
    }
  }
  for (const YamlNode* source : merged)
    for (const auto& entry : source->map("what << merges"))
      if (keys.insert(entry.key->scalar).second) map.entries.push_back(entry);
  map.items.clear();
}

class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(const std::string& file) : file_(file) {}

  YamlNode::Pointer root() const { return root_; }
  const std::string& last_scalar_place() const { return last_scalar_place_; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (root_) fail_at(place(file_, mark), "a second YAML document starts here; a config is one");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    auto node = make(Kind::empty, mark);
    // An empty value is marked where the next thing starts; its key is the better place.
    if (!open_.empty() && open_.back().node->kind == Kind::map &&
        open_.back().node->items.size() % 2 == 1)
      node->where = open_.back().node->items.back()->where;
    finish(node, anchor, mark);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    auto node = make(Kind::scalar, mark);
    last_scalar_place_ = node->where;
    node->scalar = value;
    node->expanded_size += value.size();
    finish(node, anchor, mark);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end())
      fail_at(place(file_, mark), "this alias is inside its own anchor, which makes a cycle");
    finish(found->second, YAML::NullAnchor, mark);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    begin(Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    begin(Kind::map, mark, anchor);
  }
  void OnSequenceEnd() override { end(); }
  void OnMapEnd() override { end(); }

 private:
  struct Open {
    std::shared_ptr<YamlNode> node;
    YAML::anchor_t anchor;
    YAML::Mark mark;
  };

  std::shared_ptr<YamlNode> make(Kind kind, const YAML::Mark& mark) const {
    auto node = std::make_shared<YamlNode>();
    node->kind = kind;
    node->where = place(file_, mark);
    return node;
  }

  void check_depth(u64 below, const YAML::Mark& mark) const {
    if (open_.size() + below > max_yaml_depth)
      fail_at(place(file_, mark),
              fmt::format("nested more than {} deep, which is the limit", max_yaml_depth));
  }

  void begin(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    check_depth(1, mark);
    open_.push_back({make(kind, mark), anchor, mark});
  }

  void end() {
    const Open done = open_.back();
    open_.pop_back();
    ++done.node->depth;
    if (done.node->kind == Kind::map) pair_up(*done.node);
    finish(done.node, done.anchor, done.mark);
  }

  void finish(const YamlNode::Pointer& node, YAML::anchor_t anchor, const YAML::Mark& mark) {
    check_depth(node->depth, mark);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (open_.empty()) {
      root_ = node;
      return;
    }
    YamlNode& parent = *open_.back().node;
    parent.items.push_back(node);
    parent.depth = std::max(parent.depth, node->depth);
    if ((parent.expanded_size += node->expanded_size) > max_expanded_size)
      fail_at(place(file_, mark),
              "with its aliases written out the config passes the limit of 8 MiB");
  }

  const std::string& file_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, YamlNode::Pointer> anchors_;
  YamlNode::Pointer root_;
  std::string last_scalar_place_ = file_;
};

std::optional<YAML::Exception> parse_into(const std::string& text, TreeBuilder& builder) try {
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  if (parser.HandleNextDocument(builder)) parser.HandleNextDocument(builder);
  return std::nullopt;
} catch (const YAML::Exception& error) {
  return error;
}

// yaml-cpp lets the end of the file close a quote, unless it comes in the middle of a line.
void refuse_open_quote(const std::string& text, const std::string& file) {
  TreeBuilder cut_short(file), ended(file);
  const auto error = parse_into(text + "\n#", cut_short);
  if (!error || error->msg != YAML::ErrorMsg::EOF_IN_SCALAR) return;
  parse_into(text + "\n\n", ended);
  fail_at(ended.last_scalar_place(),
          "this quote is never closed, so it takes in the rest of the file; close it");
}

// The two causes of bad YAML that cannot be seen.
std::string_view invisible_cause(const std::string& text) {
  if (text.find("\n\t") != std::string::npos) return "; indent with spaces, not tabs";
  return text.find("\u00a0") != std::string::npos
             ? "; the file has a no-break space, so retype its spaces"
             : "";
}

std::string_view kind_name(Kind kind) {
  constexpr std::array names{"empty", "a single value", "a list", "a map of keys"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace

const std::string& YamlNode::text(std::string_view what) const {
  if (kind == Kind::scalar) return scalar;
  fail(fmt::format(
      "{} should be a single value, but is {}{}", what, kind_name(kind),
      kind == Kind::map ? "; if it is text with braces or a colon, put it in quotes" : ""));
}

const std::vector<YamlNode::Entry>& YamlNode::map(std::string_view what) const {
  if (kind != Kind::map)
    fail(fmt::format("{} should be a map of keys, but is {}", what, kind_name(kind)));
  return entries;
}

std::vector<const YamlNode*> YamlNode::list(std::string_view what) const {
  if (kind == Kind::empty) fail(fmt::format("{} is empty; give it a value, or leave it out", what));
  if (kind != Kind::list) return {this};
  std::vector<const YamlNode*> result;
  for (const Pointer& item : items) result.push_back(item.get());
  return result;
}

void YamlNode::allow_keys(std::string_view what, const Strings& known) const {
  for (const auto& [key, value] : map(what))
    if (std::find(known.begin(), known.end(), key->scalar) == known.end())
      key->fail(unknown_name_message("key", key->scalar, known));
}

const YamlNode* YamlNode::find(std::string_view key) const {
  for (const Entry& entry : entries)
    if (entry.key->scalar == key) return entry.value.get();
  return nullptr;
}

const YamlNode& YamlNode::get(std::string_view key, std::string_view example) const {
  const YamlNode* value = find(key);
  if (value == nullptr)
    fail(fmt::format("the key '{0}' is missing; add it, as in '{0}: {1}'", key, example));
  if (value->kind == Kind::list && value->items.empty())
    value->fail(fmt::format("'{}' is an empty list", key));
  return *value;
}

YamlNode::Pointer parse_yaml(const std::string& text, const std::string& file_name) {
  if (text.size() > largest_config) throw Error(file_name + ": a config is limited to 1 MiB");
  if (text.find('\0') != std::string::npos)
    throw Error(file_name + ": it has NUL bytes, as UTF-16 does; save the config as UTF-8");
  // yaml-cpp does not take a lone CR for a line end.
  const std::string lines =
      boost::replace_all_copy(boost::replace_all_copy(text, "\r\n", "\n"), "\r", "\n");
  refuse_open_quote(lines, file_name);
  TreeBuilder builder(file_name);
  if (const auto error = parse_into(lines, builder)) {
    const bool is_alias = error->msg.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR) ||
                          error->msg == YAML::ErrorMsg::ALIAS_NOT_FOUND;
    throw Error(fmt::format(
        "{}: this is not valid YAML: {}{}", place(file_name, error->mark), error->msg,
        is_alias ? "; if a value starts with *, put it in quotes" : invisible_cause(lines)));
  }
  if (!builder.root()) throw Error(file_name + ":1:1: the config is empty; it needs 'experiments'");
  return builder.root();
}

}  // namespace loshu::host
