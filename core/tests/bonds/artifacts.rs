//! Artifacts, against a relay that cuts, pads, reorders and swaps.

use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit};
use handfast::artifact::{ArtifactProgress, ArtifactWriter};
use handfast::crypto::Digest;
use handfast::{Error, ErrorCode};
use testkit::flipped;
use testkit::signers;

const CHUNK: usize = 65_536;
const SEALED: usize = CHUNK + 16;
const SIZES: [usize; 7] = [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK, 3 * CHUNK + 100];

fn content(size: usize) -> Vec<u8> {
    let mut bytes = vec![0; size];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    bytes
}

fn seal(seed: u8, content: &[u8]) -> (ArtifactWriter, Vec<u8>) {
    let mut writer = ArtifactWriter::new([seed; 32].into());
    let sealed = [writer.push(content).unwrap(), writer.finish().unwrap()].concat();
    (writer, sealed)
}

/// Three full chunks and a short one.
fn sample() -> (ArtifactWriter, Vec<u8>) {
    seal(1, &content(3 * CHUNK + 100))
}

/// The error that `sealed` meets, after checking that the reader then stays failed.
fn refusal(writer: &ArtifactWriter, sealed: &[u8]) -> (ErrorCode, Option<u64>) {
    let mut reader = writer.reader().unwrap();
    let error: Error = reader.push(sealed).and_then(|_| reader.finish()).unwrap_err();
    let progress = reader.progress();
    assert_eq!(reader.push(&[]), Err(error.clone()));
    assert_eq!(reader.push(sealed), Err(error.clone()));
    assert_eq!(reader.finish(), Err(error.clone()));
    assert_eq!(reader.progress(), progress);
    (error.code(), error.details().position)
}

#[test]
fn the_bytes_are_those_of_the_spec() {
    let mut key = [0; 32];
    let kdf = hkdf::Hkdf::<sha2::Sha256>::new(None, &[1; 32]);
    kdf.expand(b"handfast/1 artifact", &mut key).unwrap();
    let cipher = ChaCha20Poly1305::new(&key.into());
    for size in SIZES {
        let content = content(size);
        let mut expected = Vec::new();
        for index in 0..=size / CHUNK {
            let mut chunk = content[index * CHUNK..size.min((index + 1) * CHUNK)].to_vec();
            let nonce = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, index as u8, u8::from(chunk.len() < CHUNK)];
            let tag = cipher.encrypt_inout_detached(&nonce.into(), &[], (&mut chunk[..]).into());
            expected.extend([chunk, tag.unwrap().to_vec()].concat());
        }
        let (writer, sealed) = seal(1, &content);
        assert!(sealed == expected, "size {size}");
        assert_eq!(writer.hash(), Ok(Digest::of(&expected)));
        assert_eq!(writer.reader().unwrap().hash(), Digest::of(&expected));
    }
}

#[test]
fn the_size_of_the_pieces_does_not_matter() {
    for size in SIZES {
        let content = content(size);
        let (_, whole) = seal(1, &content);
        for piece in [13, CHUNK - 1, CHUNK, SEALED, SEALED + 1, 150_000] {
            let mut writer = ArtifactWriter::new([1; 32].into());
            let mut sealed: Vec<_> =
                content.chunks(piece).map(|p| writer.push(p).unwrap()).collect();
            sealed.extend([writer.push(&[]).unwrap(), writer.finish().unwrap()]);
            assert!(sealed.concat() == whole, "sealing {size} by {piece}");

            let mut reader = writer.reader().unwrap();
            let mut opened: Vec<_> = whole.chunks(piece).map(|p| reader.push(p).unwrap()).collect();
            opened.extend([reader.push(&[]).unwrap(), reader.finish().unwrap()]);
            assert!(opened.concat() == content, "opening {size} by {piece}");
        }
    }
}

#[test]
fn progress_counts_content_and_the_last_chunk_waits_for_the_hash() {
    let (writer, sealed) = sample();
    let total = 3 * CHUNK as u64 + 100;
    assert_eq!(writer.progress(), total);
    let mut reader = writer.reader().unwrap();
    let mut seen = Vec::new();
    for piece in sealed.chunks(SEALED) {
        reader.push(piece).unwrap();
        seen.push(reader.progress().done);
    }
    assert_eq!(seen, [65_536, 131_072, 196_608, 196_608]);
    assert_eq!(reader.finish().unwrap().len(), 100);
    assert_eq!(reader.progress(), ArtifactProgress { done: total, total });
}

#[test]
fn truncation_is_refused() {
    let (writer, sealed) = sample();
    for kept in [0, 1, SEALED - 1, SEALED, 3 * SEALED, sealed.len() - 16, sealed.len() - 1] {
        assert_eq!(refusal(&writer, &sealed[..kept]), (ErrorCode::ARTIFACT_TRUNCATED, None));
    }
    for size in [0, CHUNK] {
        let (writer, sealed) = seal(1, &content(size));
        let without_empty_chunk = &sealed[..sealed.len() - 16];
        assert_eq!(refusal(&writer, without_empty_chunk), (ErrorCode::ARTIFACT_TRUNCATED, None));
    }
}

#[test]
fn extension_is_refused() {
    let (writer, sealed) = sample();
    for extra in [&[0], &sealed[3 * SEALED..], &sealed] {
        let longer = [&sealed, extra].concat();
        assert_eq!(refusal(&writer, &longer), (ErrorCode::ARTIFACT_TOO_LONG, None));
    }
    let mut reader = writer.reader().unwrap();
    reader.push(&sealed).unwrap();
    assert_eq!(reader.push(&[0]).unwrap_err().code(), ErrorCode::ARTIFACT_TOO_LONG);
    assert_eq!(reader.finish().unwrap_err().code(), ErrorCode::ARTIFACT_TOO_LONG);
}

#[test]
fn a_moved_repeated_or_dropped_chunk_is_refused() {
    let (writer, sealed) = sample();
    let chunks: Vec<_> = sealed.chunks(SEALED).collect();
    let orders: [(&[usize], u64); 5] = [
        (&[1, 0, 2, 3], 1),
        (&[0, 2, 1, 3], 2),
        (&[0, 1, 3, 2], 3),
        (&[0, 1, 1, 3], 3),
        (&[0, 2, 3], 2),
    ];
    for (order, position) in orders {
        let forged = order.iter().map(|&index| chunks[index]).collect::<Vec<_>>().concat();
        assert_eq!(refusal(&writer, &forged), (ErrorCode::ARTIFACT_CHUNK, Some(position)));
    }
}

#[test]
fn an_altered_chunk_or_one_from_another_artifact_is_refused() {
    let (writer, sealed) = sample();
    let (_, other) = seal(2, &content(3 * CHUNK + 100));
    for index in 0..4 {
        let expected = (ErrorCode::ARTIFACT_CHUNK, Some(index as u64 + 1));
        let span = index * SEALED..sealed.len().min((index + 1) * SEALED);
        for byte in [span.start, span.end - 1] {
            let mut forged = sealed.clone();
            forged[byte] ^= 1;
            assert_eq!(refusal(&writer, &forged), expected);
        }
        let mut forged = sealed.clone();
        forged[span.clone()].copy_from_slice(&other[span]);
        assert_eq!(refusal(&writer, &forged), expected);
    }
}

#[test]
fn other_content_under_the_same_key_fails_the_hash() {
    let (writer, _) = seal(1, b"pay 100");
    let (_, forged) = seal(1, b"pay 900");
    assert_eq!(refusal(&writer, &forged), (ErrorCode::ARTIFACT_HASH, None));
}

#[test]
fn calls_out_of_order_are_refused_and_lose_nothing() {
    let mut writer = ArtifactWriter::new([1; 32].into());
    writer.push(b"report").unwrap();
    assert_eq!(writer.hash().unwrap_err().code(), ErrorCode::ARTIFACT_UNFINISHED);
    assert_eq!(writer.reader().unwrap_err().code(), ErrorCode::ARTIFACT_UNFINISHED);
    let sealed = writer.finish().unwrap();
    assert_eq!(writer.push(b"more").unwrap_err().code(), ErrorCode::CLOSED);
    assert_eq!(writer.finish().unwrap_err().code(), ErrorCode::CLOSED);

    let mut reader = writer.reader().unwrap();
    reader.push(&sealed).unwrap();
    assert_eq!(reader.finish().unwrap(), b"report");
    assert_eq!(reader.push(&[]).unwrap_err().code(), ErrorCode::CLOSED);
    assert_eq!(reader.finish().unwrap_err().code(), ErrorCode::CLOSED);
}

#[test]
fn debug_shows_no_key_or_content() {
    let (writer, _) = seal(1, b"report");
    assert_eq!(format!("{writer:?}"), "ArtifactWriter { progress: 6, .. }");
    assert_eq!(
        format!("{:?}", writer.reader().unwrap()),
        "ArtifactReader { progress: ArtifactProgress { done: 0, total: 6 }, .. }"
    );
}

#[test]
fn an_altered_chunk_is_refused_when_it_comes_in_pieces() {
    let mut writer = ArtifactWriter::new([0; 32].into());
    let sealed = flipped(&writer.push(&[7; 70_000]).unwrap(), 0);
    writer.finish().unwrap();
    let mut reader = writer.reader().unwrap();

    reader.push(&sealed[..100]).unwrap();
    assert_eq!(signers::refusal(reader.push(&sealed[100..])), (ErrorCode::ARTIFACT_CHUNK, Some(1)));
}
