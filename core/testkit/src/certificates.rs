//! Certificates for a test's TLS server, made by `openssl`.

use std::path::Path;
use std::process::Command;

/// Writes `ca.pem` and its key.
pub fn make_authority(folder: &Path) {
    make(folder, &format!("-keyout ca.key -out ca.pem -subj /CN=Authority{}", fastrand::u64(..)));
}

/// Writes `server.pem` and `server.key`, under the folder's authority.
pub fn make_certificate(folder: &Path, name: &str) {
    let arguments = format!(
        "-keyout server.key -out server.pem -subj /CN={name} -CA ca.pem -CAkey ca.key \
         -addext subjectAltName=DNS:{name} -addext basicConstraints=CA:FALSE"
    );
    make(folder, &arguments);
}

fn make(folder: &Path, arguments: &str) {
    let common = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256".split(' ');
    let mut openssl = Command::new("openssl");
    openssl.current_dir(folder).args(common).args(arguments.split_whitespace());
    let made = openssl.output().expect("openssl");
    assert!(made.status.success(), "{made:?}");
}
