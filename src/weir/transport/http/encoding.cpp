#include "weir/transport/http/encoding.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

// Its one-call digests first load providers and a configuration file: megabytes, at every start of weir.
#define OPENSSL_API_COMPAT 10101
#include <openssl/evp.h>
#include <openssl/sha.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/transport/http/libcurl.hpp"

namespace weir::transport::http {
namespace {

using CurlText = std::unique_ptr<char, decltype(&::curl_free)>;

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* writable_bytes_of(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

std::string form_decode(std::string text) {
  std::ranges::replace(text, '+', ' ');
  int size = 0;
  const CurlText decoded(curl_easy_unescape(nullptr, text.c_str(), static_cast<int>(text.size()), &size),
                         curl_free);
  return {decoded.get(), static_cast<std::size_t>(size)};
}

}  // namespace

std::string base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(writable_bytes_of(text), bytes_of(bytes), static_cast<int>(bytes.size()));
  return text;
}

std::string base64url(std::string_view bytes) {
  std::string text = base64(bytes);
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  std::erase(text, '=');
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  const int size = EVP_DecodeBlock(writable_bytes_of(bytes), bytes_of(text), static_cast<int>(text.size()));
  const auto padding = std::ranges::count(text, '=');
  if (size < padding) {
    return std::nullopt;
  }
  bytes.resize(size - padding);
  // OpenSSL forgives white space and misplaced padding.
  return base64(bytes) == text ? std::optional(bytes) : std::nullopt;
}

std::string sha256(std::string_view bytes) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256_CTX context;
  SHA256_Init(&context);
  SHA256_Update(&context, bytes.data(), bytes.size());
  SHA256_Final(writable_bytes_of(digest), &context);
  return digest;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t max_shown = 300;
  return utf8::printable(utf8::repair(utf8::prefix(text, max_shown)));
}

std::string percent_encode(std::string_view text) {
  if (text.empty()) {
    return {};
  }
  const CurlText encoded(curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())), curl_free);
  if (!encoded) {
    throw std::length_error("text too long for a URL");
  }
  return encoded.get();
}

std::string encode_form(const Form& form) {
  std::vector<std::string> fields;
  for (const auto& [name, value] : form) {
    if (!value.empty()) {
      fields.push_back(percent_encode(name) + '=' + percent_encode(value));
    }
  }
  return join(fields, "&");
}

std::optional<std::string> form_field(std::string_view encoded, std::string_view name) {
  for (const std::string_view field : split(encoded, '&')) {
    const std::string_view key = field.substr(0, field.find('='));
    if (key == name) {
      return form_decode(std::string(field.substr(std::min(key.size() + 1, field.size()))));
    }
  }
  return std::nullopt;
}

}  // namespace weir::transport::http
