// Who weir is to an issuer: a client registered by hand, else a metadata document, else one registered now.
#pragma once

#include <string>

#include "weir/transport/oauth/discovery.hpp"
#include "weir/transport/oauth/options.hpp"
#include "weir/transport/oauth/vault.hpp"

namespace weir::transport::oauth {

async::Task<Result<ClientIdentity>> identify_client(http::Client& client, const Authority& authority,
                                                    const OAuthOptions& options, std::string redirect_uri);

}  // namespace weir::transport::oauth
