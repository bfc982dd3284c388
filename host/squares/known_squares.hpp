// "Is it new?" The squares that the installed methods give, and how another is related to them.
#pragma once

#include "worker/workers.hpp"

namespace loshu::host {

// In both, `method` is written as -m takes it.
struct Match {
  std::string method;
  Aspect transform;  // takes the method's square to this one
};

void fields(Match& match, auto& field) {
  field("method", match.method);
  field.derived("transform", match.transform.name());
}

struct Relative {
  std::string method;
  Relation relation;
};

void fields(Relative& relative, auto& field) {
  field("method", relative.method);
  field("relation", relative.relation);
}

// A method is in it at most once, with the first of its variants that is most closely related.
// One with another base is there only if it is closer than all that have their default bases.
struct Kin {
  std::vector<Match> matches{};
  std::vector<Relative> relatives{};  // by torus, lines or family

  bool empty() const { return matches.empty() && relatives.empty(); }
  // Those with the closest relation of all. If any of them needs no parameter, only those.
  std::vector<Relative> closest() const;
};

void fields(Kin& kin, auto& field) {
  field("matches", kin.matches);
  field("relatives", kin.relatives);
}

Identity identity_of(const Square& square, const Verdict& verdict);

class KnownSquares {
 public:
  // `left_out` names a method that is tried neither by itself nor as a base.
  KnownSquares(Workers& workers, Settings settings, std::string left_out = {});

  Kin kin_of(u64 order, const Identity& square);
  // Nothing if the job's own square could not be had.
  std::optional<Kin> kin_of(const Job& job, const Verdict& verdict);

  // "looked through 40 squares: ...", for all the orders asked about so far.
  std::string describe_search() const;

 private:
  struct Candidate : Identity {
    Job job;
    bool has_other_base;  // than its default
  };

  std::optional<Relation> relation_to(Candidate& candidate, const Identity& square);
  std::vector<Candidate>& candidates_at(u64 order);
  bool add_variants(const MethodInfo& method, u64 order, std::vector<Candidate>& candidates);

  Workers& workers_;
  Settings settings_;
  std::string left_out_;
  std::map<u64, std::vector<Candidate>> by_order_;
  std::set<std::string> searched_, cut_short_;  // methods
};

}  // namespace loshu::host
