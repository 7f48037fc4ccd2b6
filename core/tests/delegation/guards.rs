//! The guards are pure functions, so these tests give them strings and dial nothing.

use std::time::Duration;

use handfast::ErrorCode;
use handfast::grant::Amounts;
use handfast::guard::*;
use handfast::task::{Isolation, TaskTerms};
use testkit::code_of;
use testkit::grants::*;
use testkit::signers::{NOW, refusal};

const MINUTE: Duration = Duration::from_secs(60);

#[test]
fn artifact_paths_stay_inside_their_directory_on_every_system() {
    for path in [
        "a",
        "out/report (2).pdf",
        "résumé/履歴書.txt",
        "a..b/console.log",
        "com10",
        "comp.rs",
        "__proto__",
        ".gitignore",
        ".github/workflows/ci.yml",
        "app/[...slug]/(shop)/@modal/page.tsx",
        "routes/-parts/$id.tsx",
        "Q&A #2, Bob's 100% plan!.md",
        "{{name}}/notes.txt~",
        "Bob’s draft – 5 € ★.txt",
        "Screenshot 10.00.00\u{202f}AM.png",
        "見積書（最終）.pdf",
        "می\u{200c}خواهم/❤\u{fe0f}.txt",
    ] {
        assert_eq!(check_artifact_path(path), Ok(()), "{path}");
    }
    let long = "a".repeat(256);
    let unsafe_paths = [
        "",
        "/etc/passwd",
        "a/",
        "a//b",
        ".",
        "..",
        "a/../b",
        "a/.. /b",
        r"a\b",
        "C:/a",
        "a:stream",
        "~/a",
        "GIT~1/config",
        "%2e%2e/a",
        ".git/hooks/x",
        "a/.GIT/config",
        ".g\u{200c}it/config",
        ".ſſh/authorized_keys",
        ".bashrc",
        "a/…",
        "a%2F..%2Fb",
        "`id`",
        "a/-rf",
        "a.",
        "a ",
        " a",
        "a\0b",
        "a\nb",
        "a;b",
        "$(id)",
        "NUL",
        "a/con.txt",
        "aux .c",
        "COM1",
        "lpt¹",
        "a\u{202e}txt",
        "．．／a",
        "a\u{2215}b",
        "a\u{ad}b",
        &long,
    ];
    for path in unsafe_paths {
        assert_eq!(refusal(check_artifact_path(path)).0, ErrorCode::UNSAFE_PATH, "{path}");
    }
}

#[test]
fn outbound_urls_are_public_and_read_one_way() {
    for (given, url, host, port) in [
        (
            "HTTPS://API.Example.com:443?q=a%2Fb",
            "https://api.example.com/?q=a%2Fb",
            "api.example.com",
            443,
        ),
        (
            "https://example.com:8443/A/b%20c/",
            "https://example.com:8443/A/b%20c/",
            "example.com",
            8443,
        ),
        (
            "https://git.example/group%2Fa%2Eb/5%25",
            "https://git.example/group%2Fa%2Eb/5%25",
            "git.example",
            443,
        ),
        (
            "https://a.example/Köln?q=a b#top",
            "https://a.example/K%C3%B6ln?q=a%20b",
            "a.example",
            443,
        ),
        ("https://a.example/#/../b?c", "https://a.example/", "a.example", 443),
        ("https://[2606:4700:0::1]/a", "https://[2606:4700::1]/a", "2606:4700::1", 443),
    ] {
        assert_eq!(
            check_outbound_url(given),
            Ok(OutboundUrl { url: url.into(), host: host.into(), port })
        );
    }
    for host in [
        "localhost",
        "db",
        "a.internal",
        "127.0.0.1",
        "10.0.0.1",
        "169.254.0.1",
        "[::1]",
        "[fd00::1]",
    ] {
        let refused = check_outbound_url(&format!("https://{host}/"));
        assert_eq!(refusal(refused).0, ErrorCode::ADDRESS_NOT_PUBLIC, "{host}");
    }
    let hosts = [
        "2130706433",
        "0x7f.1",
        "127.1",
        "0177.0.0.1",
        "[::ffff:127.0.0.1]",
        "example.com@10.0.0.1",
        "localhost.",
        r"example.com\@a",
        "exa mple.com",
        "example.com#@a.example",
        "\u{212a}.example",
        "",
    ];
    let paths = [
        "a/../b",
        "a/%2E%2e/b",
        "a/..;x/b",
        "a%2f..%2fb",
        "a%5cb",
        "%252e",
        "%2525252e",
        "..#b",
        ".. /b",
        "a ",
        &"é".repeat(1400),
        "a\r\nHost: b",
    ];
    let urls = hosts.map(|host| format!("https://{host}/")).into_iter();
    let urls = urls.chain(paths.map(|path| format!("https://example.com/{path}")));
    for url in urls.chain(names(&[
        "http://example.com/",
        "file:///etc/hosts",
        "example.com",
        "https://example.com/a://b/..",
    ])) {
        assert_eq!(refusal(check_outbound_url(&url)).0, ErrorCode::UNSAFE_URL, "{url}");
    }
}

#[test]
fn one_private_result_spoils_a_resolution() {
    assert_eq!(check_resolved(&names(&["93.184.216.34", "2606:4700::1"])), Ok(()));
    for (address, code) in [
        ("192.168.1.1", ErrorCode::ADDRESS_NOT_PUBLIC),
        ("::ffff:10.0.0.1", ErrorCode::ADDRESS_NOT_PUBLIC),
        ("64:ff9b::a00:1", ErrorCode::ADDRESS_NOT_PUBLIC),
        ("010.0.0.1", ErrorCode::INVALID_ARGUMENT),
        ("fe80::1%eth0", ErrorCode::INVALID_ARGUMENT),
    ] {
        assert_eq!(refusal(check_resolved(&names(&["93.184.216.34", address]))), (code, Some(2)));
    }
    assert_eq!(refusal(check_resolved(&[])).0, ErrorCode::INVALID_ARGUMENT);
}

#[test]
fn a_handle_serves_one_task_and_one_upstream_for_a_short_time() {
    let terms =
        TaskTerms { upstreams: names(&[UPSTREAM, "https://files.example.com/"]), ..terms() };
    let (mut table, mut other_task) = (CredentialTable::new(&terms), CredentialTable::new(&terms));
    let handle = table.issue(NOW, seed(0), UPSTREAM, MINUTE).unwrap();
    let files = table.issue(NOW, seed(1), "https://files.example.com/", MINUTE * 2).unwrap();
    assert!(!format!("{table:?}").contains(&handle));

    let attachment = table.check(NOW, &handle, "https://API.example.com/v1/chat?n=1").unwrap();
    assert_eq!(
        (&*attachment.upstream, &*attachment.target.url),
        (UPSTREAM, "https://api.example.com/v1/chat?n=1")
    );
    table.check(NOW, &files, "https://files.example.com").unwrap();
    for (handle, url, code) in [
        (&handle, "https://files.example.com/v1", ErrorCode::WRONG_UPSTREAM),
        (&handle, "https://api.example.com/v1-admin", ErrorCode::WRONG_UPSTREAM),
        (&handle, "https://api.example.com:8443/v1", ErrorCode::WRONG_UPSTREAM),
        (&files, "https://files.example.com.example.net/", ErrorCode::WRONG_UPSTREAM),
        (&files, "https://files.example.com:8443/", ErrorCode::WRONG_UPSTREAM),
        (&handle, "https://api.example.com/v1/../admin", ErrorCode::UNSAFE_URL),
    ] {
        assert_eq!(refusal(table.check(NOW, handle, url)).0, code, "{url}");
    }
    assert_eq!(refusal(other_task.check(NOW, &handle, UPSTREAM)).0, ErrorCode::UNKNOWN_HANDLE);
    for now in [after(60), NOW] {
        assert_eq!(refusal(table.check(now, &handle, UPSTREAM)).0, ErrorCode::HANDLE_EXPIRED);
    }
    table.end();
    assert_eq!(
        refusal(table.check(NOW, &files, "https://files.example.com/")).0,
        ErrorCode::TASK_NOT_RUNNING
    );
    assert_eq!(refusal(table.issue(NOW, seed(2), UPSTREAM, MINUTE)).0, ErrorCode::TASK_NOT_RUNNING);
}

#[test]
fn handles_are_bounded_by_the_contract() {
    let mut table = CredentialTable::new(&terms());
    assert_eq!(
        refusal(table.issue(NOW, seed(0), "https://api.example.com/", MINUTE)).0,
        ErrorCode::NOT_GRANTED
    );
    assert_eq!(
        refusal(table.issue(NOW, seed(0), UPSTREAM, MINUTE * 16)).0,
        ErrorCode::INVALID_ARGUMENT
    );
    for serial in 0..64 {
        table.issue(NOW, seed(serial), UPSTREAM, MINUTE).unwrap();
    }
    assert_eq!(refusal(table.issue(NOW, seed(64), UPSTREAM, MINUTE)).0, ErrorCode::TABLE_FULL);
    let last = table.issue(after(3599), seed(64), UPSTREAM, MINUTE).unwrap();
    assert_eq!(refusal(table.check(NOW + HOUR, &last, UPSTREAM)).0, ErrorCode::HANDLE_EXPIRED);
    assert_eq!(
        refusal(table.issue(NOW + HOUR, seed(65), UPSTREAM, MINUTE)).0,
        ErrorCode::TASK_EXPIRED
    );
}

fn sandbox() -> Sandbox {
    let (programs, variables) = (names(&["/usr/bin/wc", "/bin/sh", "wc"]), names(&["LANG"]));
    Sandbox { isolation: Isolation::Sandbox, programs, variables, ..Sandbox::default() }
}

fn command(arguments: &[&str]) -> RunCommand {
    let variable =
        |(name, value): (&str, &str)| Variable { name: name.into(), value: value.into() };
    let environment = [("API_KEY", "hunter2"), ("LANG", "C")].map(variable).into();
    RunCommand { arguments: names(arguments), directory: "docs/plan/v2".into(), environment }
}

#[test]
fn a_permit_keeps_arguments_as_data_and_secrets_out() {
    let command = command(&["/usr/bin/wc", "--", "$(id); cat ../keys", "__proto__"]);
    let terms = TaskTerms { budget: Amounts { duration_ms: Some(5000), ..tokens(1) }, ..terms() };
    let permit = run_permit(NOW, &terms, &sandbox(), &command).unwrap();
    assert_eq!(
        (&permit.arguments, &permit.environment[..]),
        (&command.arguments, &command.environment[1..])
    );
    assert_eq!((permit.network, permit.time_limit), (false, Duration::from_secs(5)));
    assert_eq!(
        run_permit(after(3599), &terms, &sandbox(), &command).unwrap().time_limit,
        Duration::from_secs(1)
    );
    assert!(!format!("{command:?}").contains("hunter2"));
}

#[test]
fn with_no_sandbox_there_is_no_permit() {
    let wc = command(&["/usr/bin/wc"]);
    let asking = |isolation| TaskTerms { isolation, ..terms() };
    let none = Sandbox { isolation: Isolation::Unconfined, ..sandbox() };
    assert_eq!(
        refusal(run_permit(NOW, &asking(Isolation::Unconfined), &none, &wc)).0,
        ErrorCode::NO_SANDBOX
    );
    assert_eq!(
        refusal(run_permit(NOW, &asking(Isolation::Vm), &sandbox(), &wc)).0,
        ErrorCode::ISOLATION_DOWNGRADE
    );
    let reading = TaskTerms { capabilities: names(&["read"]), ..terms() };
    assert_eq!(refusal(run_permit(NOW, &reading, &sandbox(), &wc)).0, ErrorCode::NOT_GRANTED);
    assert_eq!(
        refusal(run_permit(NOW + HOUR, &terms(), &sandbox(), &wc)).0,
        ErrorCode::TASK_EXPIRED
    );

    let twice = [wc.environment.clone(), wc.environment.clone()].concat();
    for (command, code) in [
        (command(&[]), ErrorCode::INVALID_ARGUMENT),
        (command(&["/usr/bin/wc", "a\0b"]), ErrorCode::INVALID_ARGUMENT),
        (command(&["/usr/bin/wc -l plan.txt"]), ErrorCode::PROGRAM_NOT_ALLOWED),
        (command(&["/bin/sh", "-c", "wc"]), ErrorCode::PROGRAM_NOT_ALLOWED),
        (command(&["wc"]), ErrorCode::PROGRAM_NOT_ALLOWED),
        (RunCommand { directory: "docs/plan/..".into(), ..wc.clone() }, ErrorCode::UNSAFE_PATH),
        (RunCommand { directory: "docs".into(), ..wc.clone() }, ErrorCode::NOT_GRANTED),
        (RunCommand { environment: twice, ..wc.clone() }, ErrorCode::INVALID_ARGUMENT),
    ] {
        assert_eq!(refusal(run_permit(NOW, &terms(), &sandbox(), &command)).0, code, "{command:?}");
    }
}

#[test]
fn a_path_or_a_url_holds_no_control_direction_mark_or_line_break() {
    for character in ('\0'..='\u{ffff}').chain('\u{e0000}'..='\u{e0fff}') {
        let name = format!("a{character}a");
        if check_artifact_path(&name).is_ok() {
            let quoted = handfast::Untrusted::new(name.clone().into()).for_model();
            let inside = quoted.trim_start_matches("<untrusted-data>");
            // A model's quoting escapes an ampersand, and shows that a space is an unusual one.
            let is_escaped = !inside.contains(character) && !"&\u{202f}".contains(character);
            assert!(!is_escaped, "{character:?}");
        }
        if let Ok(target) = check_outbound_url(&format!("https://a.example/{name}")) {
            assert!(!character.is_control() && target.url.chars().all(|it| it.is_ascii_graphic()));
        }
    }
}

#[test]
fn an_allowed_variable_cannot_smuggle_in_another() {
    for (name, value) in [("", "a"), ("LD_PRELOAD=a", "b"), ("A\0", "b"), ("A", "b\0LD_PRELOAD=c")]
    {
        let (programs, variables) = (names(&["/bin/true"]), names(&[name]));
        let command = RunCommand {
            arguments: programs.clone(),
            directory: "docs/plan".into(),
            environment: vec![Variable { name: name.into(), value: value.into() }],
        };
        let isolation = Isolation::Sandbox;
        let sandbox = Sandbox { isolation, programs, variables, ..Sandbox::default() };
        let permit = run_permit(NOW, &terms(), &sandbox, &command);
        assert_eq!(code_of(permit), ErrorCode::INVALID_ARGUMENT, "{name:?}");
    }
}
