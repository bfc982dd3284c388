// The squares that the installed methods give, to tell whether another is new or related to them.
#pragma once

#include "scheduler/plugins.hpp"

namespace loshu::host {

// A method that gives the square, up to rotation and reflection. `method` is a spec.
struct Match {
  std::string method;
  Aspect transform;  // takes the method's square to this one
};

void fields(Match& match, auto& field) {
  field("method", match.method);
  field.derived("transform", match.transform.name());
}

// A method whose square is related to it in some other way.
struct Relative {
  std::string method;
  Relation relation;
};

void fields(Relative& relative, auto& field) {
  field("method", relative.method);
  field("relation", relative.relation);
}

// The methods whose squares are the same as one square, or related to it. A method is listed once,
// by its most closely related variant. A variant with another base is listed only if it is closer
// than every method with its default bases.
struct RelatedMethods {
  std::vector<Match> matches{};
  std::vector<Relative> relatives{};  // by torus, lines, family or digits
  bool is_relabelled_linear = false;  // it is not linear, but relabelling its digits makes it so

  bool empty() const { return matches.empty() && relatives.empty(); }
  // The methods with the closest relation. If any of them has it with default parameters, only
  // those.
  std::vector<Relative> closest() const;
};

void fields(RelatedMethods& kin, auto& field) {
  field("matches", kin.matches);
  field("relatives", kin.relatives);
}

// Builds every method's variants at an order when it is first asked about that order, and remembers
// their signatures. A table on disk would go stale when a plugin is added or rebuilt.
class KnownSquares {
 public:
  // `left_out` names a method that is tried neither by itself nor as a base.
  KnownSquares(Plugins& plugins, Settings settings, std::string left_out = {});

  RelatedMethods related_to(u64 order, const Signature& square);
  // The same for a job's own square. Nothing if that could not be built.
  std::optional<RelatedMethods> related_to(const Job& job, const Verdict& verdict);

  // Whether some method's variants could not all be tried.
  bool was_cut_short() const { return !cut_short_.empty(); }
  // "looked through 40 squares: ...", for all the orders asked about so far.
  std::string describe_search() const;

 private:
  struct Candidate : Signature {
    Job job;
    bool has_other_base;  // one of its bases is not the default
  };

  std::optional<Relation> relation_to(Candidate& candidate, const Signature& square);
  std::vector<Candidate>& candidates_at(u64 order);
  bool add_variants(const MethodInfo& method, u64 order, std::vector<Candidate>& candidates);

  Plugins& plugins_;
  Settings settings_;
  std::string left_out_;
  std::map<u64, std::vector<Candidate>> by_order_;
  std::set<std::string> searched_, cut_short_;  // methods
};

}  // namespace loshu::host
