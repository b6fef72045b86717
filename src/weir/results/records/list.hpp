// Finding the list of records in a JSON value. A List points into the Document that it was found in.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "weir/json/value.hpp"

namespace weir::results::records {

/// A member of an object on the way from the root to the list.
struct Member {
  /// From the root, as `read_path` takes it.
  std::string path;
  json::Value value;
};

/// A member of the objects that carry the records, such as `Reservations[].OwnerId`.
struct PassedOver {
  std::string path;
  std::string key;
  /// In document order.
  std::shared_ptr<const std::vector<json::Value>> carriers;
};

struct List {
  enum class Place {
    bare,     // The value is the list.
    wrapper,  // Beside it are only paging and status members.
    main,     // In a document, which is mostly this list.
    minor,    // The largest list of a document that is mostly something else.
  };

  /// With more `others` than this the value is a document, and the rest are not searched for paging.
  static constexpr std::size_t most_read_others = 200;

  Place place = Place::bare;
  /// As `read_path` takes it: `items`, `data.issues.edges[].node`; empty for the root.
  std::string path;
  /// Of any kind: objects, arrays, scalars or a mix.
  std::vector<json::Value> records;
  /// The records are the members of an object, and their keys are the field `_key`.
  bool keyed = false;
  /// Of a columns-plus-rows answer, whose records are arrays: the distinct name of each position.
  std::vector<std::string> column_names;
  /// Everything outside the list, in document order. `Upstream` shows or names each one.
  std::vector<Member> others;
  /// `Table::omitted` names them, and `Fields` resolves them.
  std::vector<PassedOver> passed_over;
  /// Carriers that hold no record, and so are in no row.
  std::size_t empty_carriers = 0;

  std::span<const Member> first_others() const {
    return std::span(others).first(std::min(others.size(), most_read_others));
  }
  bool in_document() const { return place == Place::main || place == Place::minor; }
};

/// Any array is a list, even an empty one. Nothing for a scalar, or an object that holds no list.
std::optional<List> find_list(json::Value root);

}  // namespace weir::results::records
