//! What `handfast_free` gives back to the allocator.

use std::ptr::{null, null_mut};

use handfast_ffi::*;

use crate::watcher::watch;

const SECRET: &[u8; 32] = b"\"a secret that must not linger!\"";
const BYTES: HandfastBytes = HandfastBytes { data: SECRET.as_ptr(), len: SECRET.len() };

#[test]
fn the_watcher_sees_what_is_not_wiped() {
    assert!(lingers(|| drop(std::hint::black_box(SECRET.to_vec()))));
}

#[test]
fn text_is_wiped() {
    let mut json = null_mut();
    assert!(unsafe { handfast_canonical_json(BYTES, &mut json) }.is_null());
    assert_eq!(unsafe { (*json).len }, SECRET.len());
    assert!(!lingers(|| unsafe { handfast_free(json.cast()) }));
}

#[test]
fn content_is_wiped() {
    let (mut writer, mut reader) = (null_mut(), null_mut());
    let [mut first, mut sealed, mut none, mut content] = [null_mut(); 4];
    unsafe {
        assert!(handfast_artifact_writer_new(null(), &mut writer).is_null());
        assert!(handfast_artifact_writer_push(writer, BYTES, &mut first).is_null());
        assert!(handfast_artifact_writer_finish(writer, &mut sealed).is_null());
        assert!(handfast_artifact_writer_reader(writer, &mut reader).is_null());
        assert!(handfast_artifact_reader_push(reader, *sealed, &mut none).is_null());
        assert!(handfast_artifact_reader_finish(reader, &mut content).is_null());
        assert_eq!(std::slice::from_raw_parts((*content).data, (*content).len), SECRET);
    }
    assert!(!lingers(|| unsafe { handfast_free(content.cast()) }));
}

#[test]
fn a_key_is_wiped() {
    let (key, mut wallet) = (HandfastSigningKey { bytes: *SECRET }, null_mut());
    assert!(!lingers(|| unsafe {
        let name = handfast_string(c"Test".as_ptr());
        assert!(handfast_wallet_new(HANDFAST_NOW, &key, name, &mut wallet).is_null());
        handfast_free(wallet.cast());
    }));
}

fn lingers(action: impl FnOnce()) -> bool {
    watch(action).holds(SECRET)
}
