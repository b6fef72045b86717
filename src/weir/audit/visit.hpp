// One live server, from its start to its end.
#pragma once

#include <memory>

#include "weir/audit/survey.hpp"
#include "weir/upstream/server.hpp"

namespace weir::audit {

class Visit final : public upstream::Audience {
public:
  /// What is learnt goes into `record`, which must stay where it is.
  Visit(async::Loop& loop, SurveyedServer& record);

  const std::string& name() const { return record_.name; }

  async::Task<> list();
  async::Task<> call(SampleCall& sample);
  async::Task<> close();

private:
  void notify(const upstream::Request& /*notification*/) override {}
  async::Task<protocol::Reply> ask(upstream::Request question, upstream::Cancellation withdrawn) override;
  void on_listing_changed(const upstream::Server& /*server*/) override {}

  async::Loop& loop_;
  SurveyedServer& record_;
  config::Server config_;
  std::shared_ptr<upstream::Server> server_;
};

}  // namespace weir::audit
