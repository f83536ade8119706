//! The client's side of `wss://`. The server leaves TLS to a reverse proxy.

use std::io::{Read, Write};
use std::sync::Arc;

use rustls::pki_types::ServerName;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

/// It trusts the system's authorities, or those that `SSL_CERT_FILE` or `SSL_CERT_DIR` names.
pub(crate) fn wrap<S: Read + Write>(
    stream: S,
    host: &str,
) -> Result<StreamOwned<ClientConnection, S>, String> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let name = ServerName::try_from(host.to_owned()).map_err(|error| error.to_string())?;
    #[allow(
        deprecated,
        reason = "it lacks post-quantum key exchange, but the other provider is a far longer build"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let connection = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .map(|config| config.with_root_certificates(roots).with_no_client_auth())
        .and_then(|config| ClientConnection::new(config.into(), name));
    Ok(StreamOwned::new(connection.map_err(|error| error.to_string())?, stream))
}
