use super::*;

const PRELUDE: &str = "
    pub enum Remedy { Discard }
    pub struct Details { pub reason: Option<String> }
    pub struct Agent { secret: u8 }
    secret! { pub StoreKey }
";

pub fn read(source: &str, list: &str) -> anyhow::Result<Api> {
    let core = tempfile::tempdir()?;
    std::fs::write(core.path().join("lib.rs"), format!("{PRELUDE}{source}"))?;
    let agent = if source.contains("Agent") { "handle Agent" } else { "" };
    Api::read(core.path(), &format!("{list}\n{agent}"))
}

#[test]
fn reads_a_signature_and_its_doc() {
    let source = "impl Agent {
        /// Sends to [`Self::peer`], [at once](crate::time).
        pub fn send(&mut self, now: Timestamp, body: Option<&[u8]>) -> Result<Vec<String>> {}
    }";
    let api = read(source, "Agent::send as post # a comment").unwrap();
    let call = &api.calls[0];

    assert_eq!(call.full_name(), "agent.post");
    assert_eq!(call.doc, "Sends to `peer`, at once.");
    assert!(call.fallible && call.receiver == Some(Passing::Mutable));
    assert!(call.params[0].fallback() == Some(Fallback::Clock));
    assert_eq!(call.params[1].argument(), "body.as_deref()");
    assert_eq!(call.returns.as_ref().unwrap().rust(), "Vec<String>");
}

#[test]
fn finds_agent_methods_that_the_list_forgot() {
    let source =
        "impl Agent { pub fn a(&self) {} pub fn b(&self) {} pub fn c(&self) {} fn d() {} }";
    assert_eq!(read(source, "Agent::a\nrust-only Agent::b").unwrap().unlisted, ["Agent::c"]);
}

#[test]
fn refuses_what_no_binding_could_carry() {
    for (source, reason) in [
        ("fn f() {}", "no such public function"),
        ("pub fn f<T>(x: T) {}", "a generic function cannot cross"),
        ("pub fn f(x: usize) {}", "in `x`: `usize` is not a type that can cross"),
        ("pub fn f(x: &mut String) {}", "only a handle can be `&mut`"),
        ("pub fn f() -> Option<StoreKey> {}", "a secret would come out"),
        ("pub fn f() -> Vec<Agent> {}", "a handle, which no other type can hold"),
        (
            "pub fn f(a: &Agent, b: &Agent) {}",
            "handles come in the order `Driver`, `Agent`, then one other",
        ),
        ("pub fn f(x: Option<Option<u32>>) {}", "has two kinds of none"),
        ("pub enum E { V(u32) } pub fn f(x: E) {}", "in variant `V`: fields need names"),
        ("pub struct R { pub r: Vec<R> } pub fn f(x: R) {}", "`R` holds itself"),
    ] {
        let message = refusal(source, "\nf");
        assert!(
            message.starts_with("ffi/calls.txt:2: f: ") && message.contains(reason),
            "{message}"
        );
    }
}

fn refusal(source: &str, list: &str) -> String {
    format!("{:#}", read(source, list).err().unwrap())
}

#[test]
fn adding_a_trait_changes_no_shape() {
    let traits = "impl FromStr for T {} impl fmt::Display for T {} impl From<[u8; 32]> for T {}
        impl T { pub fn from_bytes(bytes: [u8; 16]) -> Self {} }";
    for (source, list) in [
        ("pub struct T { pub n: u32 }", "f"),
        ("pub struct T { n: u32 }", "f\nhandle T"),
        ("pub struct T(u32); impl FromStr for T {} impl Display for T {}", "f\ntext T"),
        ("pub struct T([u8; 32]); impl From<[u8; 32]> for T {}", "f\nsecret T"),
    ] {
        let [before, after] = ["", traits]
            .map(|added| read(&format!("{source} {added} pub fn f(t: &T) {{}}"), list).unwrap());
        assert!(before.types == after.types, "{source}");
    }
}

#[test]
fn a_type_that_departs_from_its_declared_form_is_refused() {
    for (source, declared, reason) in [
        ("pub struct T { pub n: u32, added: u32 }", "", "such as `handle T` or `text T`"),
        ("pub struct T(u32); impl FromStr for T {} impl Display for T {}", "", "`text T`"),
        ("#[derive(Default)] pub struct T { pub n: u32 }", "", "says `defaults T`"),
        ("pub struct T { pub n: u32 } impl Default for T {}", "", "says `defaults T`"),
        ("pub struct T { pub n: u32 }", "defaults T", "says `defaults T`"),
        ("pub struct T(u32); impl FromStr for T {}", "text T", "needs `Display`"),
        ("pub struct T(u32); impl FromStr for T {} impl Display for T {}", "id T", "`from_bytes`"),
        ("pub struct T(u32);", "secret T", "needs `From<[u8;32]>`"),
        ("pub enum T { A }", "text T", "only a struct"),
        ("pub struct T(u32);", "handle T\ntext T", "declares `T` twice"),
        ("pub struct T(u32);", "handle T\nhandle U", "declares `U`, which no call uses"),
        ("#[non_exhaustive] pub struct T { pub n: u32 }", "", "`t` takes in a non-exhaustive"),
    ] {
        let message = refusal(&format!("{source} pub fn f(t: &T) {{}}"), &format!("f\n{declared}"));
        assert!(message.contains(reason), "{message}");
    }
}
