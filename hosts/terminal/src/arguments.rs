//! The command line. Codes and invites are secrets, so they are read from standard input.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

/// Pair with another person's agent, talk, and agree on things.
#[derive(Parser)]
#[command(name = "handfast", version)]
pub struct Arguments {
    /// The folder of this identity [default: ~/.handfast]
    #[arg(long, global = true, env = "HANDFAST_HOME", value_name = "FOLDER")]
    pub home: Option<PathBuf>,
    /// The file of your root key, if you keep it apart [default: HOME/root.key]
    #[arg(long, global = true, env = "HANDFAST_ROOT_KEY_FILE", value_name = "FILE")]
    pub root_key: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Create an identity, with a mailbox at a relay
    Init {
        #[command(flatten)]
        init: Init,
        /// End the agent that this root already has at the relay
        #[arg(long)]
        replace: bool,
    },
    /// Make a code to read out, and wait for someone to type it
    Pair,
    /// Make an invite, as a link and a QR code, and wait for someone to follow it
    Invite,
    /// Type a code or paste an invite
    Join {
        /// The relay of whoever made the code, if it is not yours
        #[arg(long)]
        relay: Option<String>,
    },
    /// Send a message
    Send(Sending),
    /// Send a file of up to 16 GiB
    SendFile { contact: String, file: PathBuf },
    /// Fetch a file that a contact sent
    Save {
        /// The start of its id, if there are several
        file: Option<String>,
        /// A folder, in which nothing is overwritten, or the file to write
        #[arg(long, default_value = ".", value_name = "PATH")]
        to: PathBuf,
    },
    /// Let contacts call an HTTP service of yours, such as an A2A agent or an MCP server
    Share(Sharing),
    /// Stop sharing a service, and cut its open requests
    Unshare {
        service: String,
        /// Only with this contact
        #[arg(long, value_name = "CONTACT")]
        with: Vec<String>,
    },
    /// Give a local URL for a contact's service, or list what they share with you
    Reach(Reaching),
    /// Fetch what is new, and show it
    Inbox {
        /// Show the whole history
        #[arg(long)]
        all: bool,
    },
    /// Show what happens, as it happens
    Watch,
    /// List your contacts, agreements and negotiations
    Status,
    /// Approve or decline what waits for you
    Review,
    /// List the devices that approve for you, or link or remove one
    Approvers {
        #[command(subcommand)]
        step: Option<Approvers>,
    },
    /// Approve on this machine for your agent on another. The first run links the two
    Approve(Approve),
    /// Ask contacts to approve a JSON file with you
    Propose {
        file: PathBuf,
        #[arg(required = true)]
        contacts: Vec<String>,
        /// Let people approve without their root. Such a record lasts only as long as the agents' keys
        #[arg(long)]
        by_code: bool,
    },
    /// Propose a new version. One that was agreed stands until everyone approves this
    Revise {
        file: PathBuf,
        /// The start of its id, if there are several
        agreement: Option<String>,
    },
    /// Take back your approval, for good
    Withdraw {
        /// The start of its id, if there are several
        agreement: Option<String>,
    },
    /// Delete your proof of finished agreements, for good
    DeleteAgreements {
        /// Only those with this contact
        contact: Option<String>,
    },
    /// Trade proposals with a contact's agent
    #[command(subcommand)]
    Negotiate(Negotiate),
    /// Call a contact by a name of your own
    Name { contact: String, name: String },
    /// End a bond, at once and for good
    Revoke { contact: String },
    /// Give this agent a new key and certificate
    Renew {
        /// Also move the mailbox to this relay
        #[arg(long, value_name = "URL")]
        relay: Option<String>,
    },
    /// On a new host: make your agent here, from all that the old host holds
    TakeOver(TakeOver),
    /// On the old host: stop this agent, and seal all that it holds for the new one
    HandOver {
        /// The file that `take-over` made
        request: PathBuf,
        /// The file to take back
        #[arg(long, default_value = "handfast.handover", value_name = "FILE")]
        to: PathBuf,
        /// Go ahead though over 500 MB of files are not yet fetched. Copy `parts` to the new home
        #[arg(long)]
        leave_files: bool,
    },
    /// End the agent in a stolen copy of this home, and keep your contacts
    Recover,
    /// Make a recovery phrase, with which you can come back if your root key is lost or stolen
    Phrase,
    /// On a new machine: come back under a new root key, by your recovery phrase
    RecoverIdentity(Init),
    /// Run this first, after you put this home back from a backup
    Restore,
    /// Have your root confirm what this agent signed, so that it verifies for ever
    Confirm {
        /// A record or a task that someone has sent you, to confirm in place of that
        file: Option<PathBuf>,
        #[command(flatten)]
        known: crate::verify::KnownRetirements,
    },
    /// Put your root and your approvals under a passphrase, or change it
    Protect,
    /// Print evidence that anyone can verify
    #[command(subcommand)]
    Export(Export),
    /// Check evidence and other files, offline and with no identity
    #[command(subcommand)]
    Verify(Box<crate::verify::Verify>),
}

impl Command {
    /// Whether it may put a question to the person. The others leave prompts alone.
    pub fn may_ask(&self) -> bool {
        use Command::{Invite, Join, Name, Negotiate, Pair, Propose, Review, Revise, Withdraw};
        matches!(self, Pair | Invite | Join { .. } | Review | Negotiate(_))
            || matches!(self, Name { .. } | Propose { .. } | Revise { .. } | Withdraw { .. })
            || matches!(self, Self::DeleteAgreements { .. } | Self::Approvers { step: Some(_) })
            || matches!(self, Self::TakeOver(_) | Self::Recover | Self::Restore)
            || matches!(self, Self::Share(Sharing { service: Some(_), .. }))
    }
}

#[derive(Args)]
#[group(skip)]
pub struct Init {
    /// What your contacts will see
    pub name: String,
    /// Such as https://relay.example
    #[arg(long)]
    pub relay: String,
    /// Only for trying things out: no passphrase, piped answers, and a relay with no TLS
    #[arg(long)]
    pub dev: bool,
}

#[derive(Args)]
pub struct TakeOver {
    #[command(flatten)]
    pub init: Init,
    /// The file to take to the old host
    #[arg(long, default_value = "handfast.request", value_name = "FILE")]
    pub request: PathBuf,
}

#[derive(Subcommand)]
pub enum Approvers {
    /// Make a code and a link for your phone or another machine, and wait for it
    Link {
        /// Where you host the wallet page. A QR code then opens it with the link
        #[arg(long, value_name = "URL")]
        page: Option<String>,
    },
    /// Stop a device from approving, at once and for good
    Remove {
        /// Its name, or the start of its fingerprint
        approver: String,
    },
}

#[derive(Args)]
pub struct Approve {
    /// Keep running, and ask each question as it comes
    #[arg(long)]
    pub watch: bool,
    /// Link again, or to another agent too
    #[arg(long)]
    pub link: bool,
    /// Stop answering for an agent. If there are several, give the end of its identity
    #[arg(long, value_name = "WHICH", conflicts_with_all = ["link", "watch"])]
    #[arg(num_args = 0..=1, default_missing_value = "")]
    pub unlink: Option<String>,
    /// When linking: what to call this machine. Those whom you agree with can read it
    #[arg(long, default_value = "Terminal")]
    pub name: String,
    /// When linking by code: your agent's relay
    #[arg(long, value_name = "URL")]
    pub relay: Option<String>,
    /// Keep the key in a token, through this PKCS#11 library, and not in a file
    #[arg(long, env = "HANDFAST_PKCS11", value_name = "FILE", requires = "token")]
    pub pkcs11: Option<PathBuf>,
    /// The label of that token
    #[arg(long, env = "HANDFAST_TOKEN", value_name = "LABEL", requires = "pkcs11")]
    pub token: Option<String>,
    /// Only for trying things out: no passphrase, piped answers, and a relay with no TLS
    #[arg(long)]
    pub dev: bool,
}

#[derive(Args)]
pub struct Sending {
    /// A name, or the start or end of an identity
    pub contact: String,
    /// Without it, each line of standard input is a message
    pub text: Option<String>,
    /// Skip a text that is among the last 1,024 sent this way, so that a script can try again
    #[arg(long)]
    pub once: bool,
    /// How long to wait for the other agent to acknowledge
    #[arg(long, default_value_t = 2, value_name = "SECONDS")]
    pub wait: u32,
}

#[derive(Args)]
pub struct Sharing {
    /// The name that they ask for. Without it, this serves all that you have shared before
    #[arg(requires_all = ["address", "with"])]
    pub service: Option<String>,
    /// Where it runs, such as http://127.0.0.1:9999
    pub address: Option<String>,
    /// With whom; repeat it for several
    #[arg(long, value_name = "CONTACT", requires = "service")]
    pub with: Vec<String>,
    /// Allow only this method; repeat it for several
    #[arg(long, requires = "service")]
    pub method: Vec<String>,
    /// Allow only this path and what lies under it; repeat it for several
    #[arg(long, requires = "service")]
    pub path: Vec<String>,
}

#[derive(Args)]
pub struct Reaching {
    pub contact: String,
    /// Without it, this lists their services
    pub service: Option<String>,
    /// The port on 127.0.0.1 [default: the same one each time]
    #[arg(long, requires = "service")]
    pub port: Option<u16>,
    /// How long their agent may be silent before a request fails
    #[arg(long, default_value_t = 30, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=3600))]
    pub timeout: u64,
}

#[derive(Subcommand)]
pub enum Negotiate {
    /// Ask both people to let their agents negotiate
    Open {
        contact: String,
        /// What is to be settled
        goal: String,
        /// What makes an outcome acceptable
        #[arg(long, default_value = "")]
        criteria: String,
        /// What the agents may decide alone
        #[arg(long, default_value = "")]
        discretion: String,
        /// How many proposals both may make in all
        #[arg(long, default_value_t = 10)]
        turns: u32,
        /// When it closes
        #[arg(long, default_value_t = 24)]
        hours: u32,
        /// Let people approve without their root. Such a record lasts only as long as the agents' keys
        #[arg(long)]
        by_code: bool,
    },
    /// Propose a JSON file
    Offer { file: PathBuf, negotiation: Option<String> },
    /// Stand behind this version of the other side's proposal, so that both people ratify it
    Accept { version: u64, negotiation: Option<String> },
    /// End it with no agreement
    Close { negotiation: Option<String> },
}

#[derive(Subcommand)]
pub enum Export {
    /// Every record and the audit log, into a new folder, once you have confirmed them
    All { folder: PathBuf },
    /// The audit log, as JSON Lines
    Audit {
        /// Also save the checkpoint that signs exactly this export
        #[arg(long, value_name = "FILE")]
        checkpoint: Option<PathBuf>,
    },
    /// A signed statement of the audit log's length and last hash
    Checkpoint,
    /// What shows that approvers are removed or contacts have recovered, for `--retirements`
    Retirements,
    /// The consent record of an agreement that everyone approved
    Record {
        /// The start of its id, if there are several
        agreement: Option<String>,
    },
}
