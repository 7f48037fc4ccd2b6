//! Chains and root ids as people save and paste them.

use base64ct::{Base64, Encoding};
use handfast::ErrorCode;
use handfast::identity::{Chain, RootCertificate, RootId, read_certificates};

use super::forge::{Forged, name};
use super::{chain, code_of};

#[test]
fn pem_survives_editors_and_mail() {
    let pem = chain().to_string();
    for saved in [
        pem.clone(),
        format!("\u{feff}{pem}"),
        pem.replace('\n', "\r\n"),
        pem.replace('\n', "\r"),
        pem.replace('\n', " "),
        pem.replace('\n', " \n\n\t"),
        pem.trim_end().to_owned(),
        pem.replace("-----BEGIN", "0: caf\u{e9}\n-----BEGIN") + "Regards",
    ] {
        assert_eq!(saved.parse(), Ok(chain()), "{saved:?}");
    }
    let latin1 = [b"caf\xe9\n", pem.as_bytes()].concat();
    assert_eq!(read_certificates(&latin1).unwrap(), [chain().leaf_der(), chain().root_der()]);
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let pem = chain().to_string();
    let utf16: Vec<_> = pem.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, cause, position) in [
        (&b""[..], "no BEGIN", None),
        (Base64::encode_string(chain().leaf_der()).as_bytes(), "no BEGIN", None),
        (&utf16, "UTF-8", None),
        (&pem.as_bytes()[..pem.len() - 30], "no END", Some(2)),
        (pem.replacen("-----END CERTIFICATE-----", "", 1).as_bytes(), "no END", Some(1)),
        (pem.replace('\n', "\n> ").as_bytes(), "not base64", Some(1)),
    ] {
        let error = read_certificates(file).unwrap_err();
        assert_eq!(
            (error.code(), error.details().position),
            (ErrorCode::CERTIFICATE_FILE, position)
        );
        assert!(error.to_string().contains(cause), "{error}");
    }
    let padded = format!("{pem}{}", " ".repeat(65_536 - pem.len()));
    assert_eq!(padded.parse(), Ok(chain()));
    assert_eq!(code_of((padded + " ").parse::<Chain>()), ErrorCode::TOO_LARGE);
}

#[test]
fn each_type_takes_its_own_number_of_certificates() {
    let root = chain().root_certificate();
    assert_eq!(root.to_string().parse(), Ok(root.clone()));
    assert_eq!(code_of(root.to_string().parse::<Chain>()), ErrorCode::CHAIN_LENGTH);
    assert_eq!(code_of(format!("{}{root}", chain()).parse::<Chain>()), ErrorCode::CHAIN_LENGTH);
    assert_eq!(
        code_of(chain().to_string().parse::<RootCertificate>()),
        ErrorCode::CERTIFICATE_FILE
    );
    assert_eq!(
        code_of(RootCertificate::from_der(chain().leaf_der())),
        ErrorCode::CERTIFICATE_PROFILE
    );
}

#[test]
fn der_is_read_whole_even_if_it_holds_pem() {
    let block = "-----BEGIN CERTIFICATE-----AAAA-----END CERTIFICATE-----";
    let der = Forged::leaf().with(|leaf| leaf.subject = name(block)).der();
    assert_eq!(read_certificates(&der).unwrap(), [der]);
}

#[test]
fn debug_leaves_out_the_name_that_a_peer_chose() {
    assert!(!format!("{:?} {:?}", chain(), chain().root_certificate()).contains("Alice"));
}

#[test]
fn a_root_id_is_an_ed25519_did_key_and_nothing_else() {
    let root = chain().root();
    let did = root.to_string();
    assert_eq!(format!(" {did}\r\n").parse(), Ok(root));
    let x25519 = bs58::encode([&[0xec, 1], &root.as_bytes()[..]].concat()).into_string();
    for text in [
        "",
        &did[..55],
        &did[8..],
        &did.to_lowercase(),
        &did.replacen('z', "z1", 1),
        &format!("{did}1"),
        &format!("{did}#key"),
        &format!("did:key:z{x25519}"),
        &format!("did:key:z{}", "2".repeat(1 << 20)),
    ] {
        assert_eq!(code_of(text.parse::<RootId>()), ErrorCode::INVALID_ARGUMENT);
    }
}
