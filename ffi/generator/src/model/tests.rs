use super::*;

const PRELUDE: &str = "
    pub enum Remedy { Discard }
    pub struct Details { pub reason: Option<String> }
    pub struct Agent { secret: u8 }
    secret! { pub StoreKey }
";

fn read(source: &str, list: &str) -> anyhow::Result<Api> {
    let core = tempfile::tempdir()?;
    std::fs::write(core.path().join("lib.rs"), format!("{PRELUDE}{source}"))?;
    Api::read(core.path(), list)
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
        ("pub fn f(a: &Agent, b: &Agent) {}", "only `Agent` can take another handle"),
        ("pub fn f(x: Option<Option<u32>>) {}", "has two kinds of none"),
        ("pub enum E { V(u32) } pub fn f(x: E) {}", "in variant `V`: fields need names"),
        ("pub struct R { pub r: Vec<R> } pub fn f(x: R) {}", "`R` holds itself"),
    ] {
        let message = format!("{:#}", read(source, "\nf").err().unwrap());
        assert!(
            message.starts_with("ffi/calls.txt:2: f: ") && message.contains(reason),
            "{message}"
        );
    }
}
