//! Keeps other sites out, and tells the browser to run nothing but the page's own script.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use super::refusal;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// What a browser may call this server.
pub struct Hosts {
    pub is_public: bool,
    pub names: Vec<String>,
}

impl Hosts {
    /// Another site can point its own name at this machine, but cannot make its name an address.
    fn allow(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host();
        if host.contains('@') {
            return false;
        }
        if let Ok(address) = name.trim_matches(['[', ']']).parse::<IpAddr>()
            && (self.is_public || address.is_loopback())
        {
            return true;
        }
        name.eq_ignore_ascii_case("localhost")
            || self.names.iter().any(|it| it.eq_ignore_ascii_case(name))
    }
}

fn text_of(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|it| it.to_str().unwrap_or_default())
}

pub async fn guard(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let host = text_of(request.headers(), header::HOST);
    let origin = text_of(request.headers(), header::ORIGIN);
    let is_foreign = origin.is_some_and(|it| it.split_once("://").map(|(_, site)| site) != host);
    let mut response = if !host.is_some_and(|it| hosts.allow(it)) {
        refusal(
            StatusCode::FORBIDDEN,
            "this server does not go by that host name",
            "use localhost, or start it with --allow-host",
        )
    } else if is_foreign {
        refusal(
            StatusCode::FORBIDDEN,
            "another site may not use this server",
            "open the workbench itself",
        )
    } else {
        next.run(request).await
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
