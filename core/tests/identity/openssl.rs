//! OpenSSL accepts our chains, as files and on both ends of TLS 1.3.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use handfast::identity::Chain;

use super::forge::bytes;
use super::{ADDRESS, LEAF, NOW, OTHER, ROOT, issue};

const PKCS8_ED25519: &str = "302e020100300506032b657004220420";

#[test]
fn openssl_verifies_a_chain_strictly_for_either_end() {
    for (index, address) in [ADDRESS, "https://[::1]:8443/alice"].into_iter().enumerate() {
        let folder = Folder::new(&format!("verify-{index}"));
        folder.add("alice", ROOT, LEAF, address);
        folder.add("namesake", OTHER, LEAF, address);
        for options in ["", "-x509_strict -purpose sslserver", "-x509_strict -purpose sslclient"] {
            let verify = |root| {
                let rest = format!("{options} -check_ss_sig -CAfile {root}.root alice.chain");
                folder.openssl("verify", &rest).output().unwrap()
            };
            let output = verify("alice");
            assert_eq!(String::from_utf8_lossy(&output.stdout), "alice.chain: OK\n", "{output:?}");
            assert_eq!(verify("namesake").status.code(), Some(2));
        }
    }
}

#[test]
fn openssl_matches_a_leaf_with_its_ip_address() {
    let folder = Folder::new("ip");
    for (host, ip) in [("192.0.2.7", "192.0.2.7"), ("[2001:db8::7]:8443", "2001:db8::7")] {
        folder.add("alice", ROOT, LEAF, &format!("https://{host}/alice"));
        let status = |ip| {
            let options = format!("-x509_strict -verify_ip {ip} -CAfile alice.root alice.chain");
            folder.openssl("verify", &options).output().unwrap().status.code()
        };
        assert_eq!([status(ip), status("192.0.2.8")], [Some(0), Some(2)]);
    }
}

#[test]
fn two_chains_authenticate_each_other_in_tls_1_3() {
    let folder = Folder::new("tls");
    folder.add("alice", ROOT, LEAF, ADDRESS);
    folder.add("bob", OTHER, 4, "https://relay.example/bob");
    for (server, client) in [("alice", "bob"), ("bob", "alice")] {
        let side = |me, peer| {
            format!(
                "-tls1_3 -x509_strict -verify_return_error -CAfile {peer}.root -cert {me}.chain \
                 -cert_chain {me}.root -key {me}.key -keyform DER"
            )
        };
        // With `-rev` the server answers each line backwards, until it reads CLOSE.
        let options = format!("{} -Verify 1 -rev -naccept 1", side(server, client));
        let mut listener = Running::start(folder.openssl("s_server -accept 127.0.0.1:0", &options));
        let mut log = BufReader::new(listener.0.stdout.take().unwrap()).lines();
        let socket = log.find_map(|line| line.unwrap().strip_prefix("ACCEPT ").map(str::to_owned));

        let options = format!("{} -quiet -verify_hostname relay.example", side(client, server));
        let connect = format!("s_client -connect {}", socket.unwrap());
        let mut caller = Running::start(folder.openssl(&connect, &options));
        caller.0.stdin.take().unwrap().write_all(b"handfast\nCLOSE\n").unwrap();
        let reply = read(caller.0.stdout.take());
        assert_eq!(reply, "tsafdnah\n", "{}", read(caller.0.stderr.take()));
        let report = read(listener.0.stderr.take());
        assert!(
            report.contains("Handfast host") && report.contains("Verification: OK"),
            "{report}"
        );
    }
}

fn read(pipe: Option<impl Read>) -> String {
    std::io::read_to_string(pipe.unwrap()).unwrap()
}

/// A scratch folder of certificates and keys, where OpenSSL runs.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Self {
        let name = format!("openssl-{name}-{}", std::process::id());
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    fn add(&self, name: &str, root: u8, leaf: u8, address: &str) {
        let chain: Chain = issue(NOW, root, leaf, address, None);
        let write = |kind, data: &[u8]| fs::write(self.0.join(name).with_extension(kind), data);
        write("chain", chain.to_string().as_bytes()).unwrap();
        write("root", chain.root_certificate().to_string().as_bytes()).unwrap();
        write("key", &[bytes(PKCS8_ED25519), vec![leaf; 32]].concat()).unwrap();
    }

    fn openssl(&self, action: &str, options: &str) -> Command {
        let line = format!("{action} -attime {} {options}", NOW.as_secs());
        let mut command = Command::new("openssl");
        command.current_dir(&self.0).args(line.split_whitespace());
        command
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}

/// A process that does not outlive a failed test.
struct Running(Child);

impl Running {
    fn start(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(command.spawn().expect("this test needs OpenSSL 3 on the PATH"))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
