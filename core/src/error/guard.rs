//! Codes 670 to 699: what a task may write, dial and run.

codes! {
    670 UNSAFE_PATH FixCall "this is not a plain relative path";
    671 UNSAFE_URL FixCall "this is not a plain https URL";
    672 UNKNOWN_HANDLE Discard "this is not one of the task's credential handles; use one that was issued for this task";
    673 HANDLE_EXPIRED Discard "the credential handle has expired; issue a new one";
    674 WRONG_UPSTREAM Discard "the credential handle is for another upstream service; issue one for this URL";
    675 NO_SANDBOX FixCall "nothing may run without a sandbox; set one up, and give its isolation";
    676 PROGRAM_NOT_ALLOWED FixCall "the program is a shell, or is not on the sandbox's list; give the absolute path of a listed program";
}
