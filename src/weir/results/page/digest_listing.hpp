// Texts whose first page is a choice of their lines. Later pages are exact slices.
#pragma once

#include "weir/results/page/text_listing.hpp"
#include "weir/results/text/kind.hpp"

namespace weir::results {

/// Opens with what suits the kind of text: a log's failures, a document's outline.
class DigestListing : public TextListing {
public:
  DigestListing(SharedText text, text::Kind kind) : TextListing(std::move(text)), kind_(kind) {}

  Piece preview(const Room& room, Preview size) const override;

private:
  text::Kind kind_;
};

/// Opens with the start and the end, since the cause of an error is often its last line.
class ErrorListing : public TextListing {
public:
  explicit ErrorListing(SharedText text) : TextListing(std::move(text)) {}

  Piece preview(const Room& room, Preview size) const override;
};

}  // namespace weir::results
