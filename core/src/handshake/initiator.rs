//! The side that sends the hello and the finish.

use zeroize::Zeroizing;

use super::party::{CONCLUSION, Claimed};
use super::schedule::{self, NONCE, Schedule};
use super::session::Side;
use super::{Host, PairingCode, Peer, PreSharedKey, Profiles, Proposal, Session, Source, hello};
use crate::crypto::{Digest, Purpose, Random, Secret, aead, kdf, kem, pake};
use crate::envelope::{Mask, padding};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{Commitment, RootId};
use crate::packet::{DepositToken, PacketKind};
use crate::time::Timestamp;
use crate::wire::{Codec, Reader, codec};

/// A hello that waits for its reply.
pub struct Initiator {
    reply_handle: [u8; 16],
    kem_key: kem::PrivateKey,
    transcript: Digest,
    admission: Admission,
}

codec!(Initiator { reply_handle, kem_key, transcript, admission });

enum Admission {
    Code { code: PairingCode, entropy: (Secret, Secret) },
    Guest { psk: PreSharedKey, root: RootId },
    Bond { psk: PreSharedKey, root: RootId, generation: u64 },
}

codec!(enum Admission {
    0 => Code { code, entropy },
    1 => Guest { psk, root },
    2 => Bond { psk, root, generation },
});

impl Initiator {
    /// Starts from a spoken code, and gives the hello.
    pub fn by_code(random: &mut Random, code: &PairingCode) -> (Self, Vec<u8>) {
        let ephemeral = Ephemeral::new(random);
        let entropy = Zeroizing::new(random.draw(Purpose::Handshake));
        let mut hello = PacketKind::CodeHello.begin(0);
        code.channel().put(&mut hello);
        ephemeral.reply_handle.put(&mut hello);
        ephemeral.kem_key.public_key().put(&mut hello);
        pake::Exchange::initiator(code.password().as_bytes(), &entropy).point.put(&mut hello);
        let admission = Admission::Code { code: code.clone(), entropy: Secret::halves(&entropy) };
        ephemeral.wait(Source::Code, &[0; 16], hello, admission)
    }

    /// Starts from an invite or card that pins `root`, and gives the hello.
    pub fn as_guest(
        random: &mut Random,
        host: &Host,
        source: Source,
        psk: &PreSharedKey,
        root: RootId,
    ) -> (Self, Vec<u8>) {
        let admission = Admission::Guest { psk: psk.clone(), root };
        Self::keyed(random, source, psk, &Mask::for_guests(root), admission, &|_, body| {
            hello::put_padded(host.chain.address(), body);
        })
    }

    /// Starts again from the same invite or card, if it started from one.
    pub fn again(
        &self,
        random: &mut Random,
        host: &Host,
        source: Source,
    ) -> Option<(Self, Vec<u8>)> {
        let Admission::Guest { psk, root } = &self.admission else { return None };
        Some(Self::as_guest(random, host, source, psk, *root))
    }

    /// Starts from a bond's secret, and gives the hello. `generation` is that of the newest epoch.
    pub fn in_bond(
        now: Timestamp,
        random: &mut Random,
        host: &Host,
        (psk, mask): (&PreSharedKey, &Mask),
        root: RootId,
        generation: u64,
        token: Option<DepositToken>,
    ) -> (Self, Vec<u8>) {
        let admission = Admission::Bond { psk: psk.clone(), root, generation };
        Self::keyed(random, Source::Bond, psk, mask, admission, &|prefix, body| {
            ((now, generation), token).put(body);
            host.chain.put(body);
            host.sign("hello", prefix, body);
            padding::pad(body, prefix.len() + aead::TAG);
        })
    }

    /// What the reply will start with.
    pub fn reply_handle(&self) -> [u8; 16] {
        self.reply_handle
    }

    /// The code that it started from, if it did.
    pub fn code(&self) -> Option<&PairingCode> {
        if let Admission::Code { code, .. } = &self.admission { Some(code) } else { None }
    }

    /// Decrypts a reply. By code, this is the one guess: do not call it twice.
    pub fn open(&self, packet: &[u8]) -> Result<OpenedReply> {
        let mut reader = PacketKind::Reply.read(packet)?;
        ensure(reader.get::<[u8; 16]>()? == self.reply_handle, ErrorCode::UNKNOWN_HANDSHAKE)?;
        let ciphertext = reader.array()?;
        let (psk, expected, generation) = match &self.admission {
            Admission::Code { code, entropy } => {
                let point = reader.array()?;
                ensure(reader.remaining() >= aead::TAG, ErrorCode::MALFORMED)?;
                let entropy = Secret::joined(entropy);
                let exchange = pake::Exchange::initiator(code.password().as_bytes(), &entropy);
                (PreSharedKey(exchange.finish(point)?), None, None)
            }
            Admission::Guest { psk, root } => (psk.clone(), Some(*root), None),
            Admission::Bond { psk, root, generation } => {
                (psk.clone(), Some(*root), Some(*generation))
            }
        };
        let sealed = reader.rest();
        let prefix = packet.strip_suffix(sealed).unwrap_or_default();
        let kem_secret = self.kem_key.decapsulate(ciphertext);
        let schedule = Schedule::new(self.transcript, prefix, &kem_secret, &psk);
        let body = Zeroizing::new(schedule.open("reply", packet, sealed)?);
        Ok(OpenedReply { body, schedule, expected, generation })
    }

    fn keyed(
        random: &mut Random,
        source: Source,
        psk: &PreSharedKey,
        mask: &Mask,
        admission: Admission,
        write_body: &dyn Fn(&[u8], &mut Vec<u8>),
    ) -> (Self, Vec<u8>) {
        let ephemeral = Ephemeral::new(random);
        let (nonce, selector) = (random.draw(Purpose::Nonce), psk.selector());
        let mut hello = PacketKind::KeyedHello.begin(0);
        (nonce, mask.apply(PacketKind::KeyedHello, &nonce, selector)).put(&mut hello);
        ephemeral.kem_key.public_key().put(&mut hello);
        let mut body = ephemeral.reply_handle.to_vec();
        write_body(&hello, &mut body);
        aead::seal(kdf(&nonce, psk.0.bytes(), "hello").bytes(), NONCE, &hello, &mut body, 0);
        hello.extend(body);
        ephemeral.wait(source, &selector, hello, admission)
    }
}

/// A reply from someone who knows the pre-shared key.
pub struct OpenedReply {
    schedule: Schedule,
    body: Zeroizing<Vec<u8>>,
    expected: Option<RootId>,
    generation: Option<u64>,
}

impl OpenedReply {
    /// Checks who sent it. A chain that equals `known`'s is not validated again.
    pub fn verify(self, now: Timestamp, host: &Host, known: Option<&Peer>) -> Result<Reply> {
        let mut reader = Reader::new(&self.body);
        let claimed = Claimed::read(&mut reader, known)?;
        let profiles: Profiles = reader.get()?;
        let rekey: Option<(u64, Mask)> = self.generation.map(|_| reader.get()).transpose()?;
        let commitment = claimed.commitment(&mut reader)?;
        let peer = claimed
            .prove("responder", self.schedule.transcript(), &self.body, reader)?
            .admit(now, host, self.expected)?;
        let shared = host.profiles.built().shared_with(&profiles)?;
        let is_newer = rekey.iter().all(|(generation, _)| Some(*generation) > self.generation);
        ensure(is_newer, ErrorCode::MALFORMED)?;
        Ok(Reply {
            peer,
            commitment,
            rekey,
            profiles,
            shared,
            schedule: self.schedule.after(&self.body),
        })
    }
}

/// A reply whose sender is proven. Compare [`Reply::peer`] with any pin before finishing.
pub struct Reply {
    /// Who answered.
    pub peer: Peer,
    /// Their commitment to a recovery phrase, if they have one.
    pub commitment: Option<Commitment>,
    /// In a bond: the new epoch's generation, and the peer's mask.
    pub rekey: Option<(u64, Mask)>,
    profiles: Profiles,
    shared: Profiles,
    schedule: Schedule,
}

impl Reply {
    /// Reveals this side, and gives the finish. In a bond the proposal is not sent.
    pub fn finish(self, host: &Host, proposal: Proposal) -> (Session, Vec<u8>) {
        let Self { peer, commitment, rekey, profiles, shared, schedule } = self;
        let fingerprint = schedule
            .fingerprint([host.chain.root(), peer.pin.root], [&host.profiles.built(), &profiles]);
        let mut body = Zeroizing::new(host.chain.to_wire());
        host.profiles.built().put(&mut body);
        if rekey.is_none() {
            proposal.put(&mut body);
        } else {
            // Growing later would leave the mask in freed memory.
            body.reserve_exact(32 + 32 + CONCLUSION);
            host.mask.put(&mut body);
        }
        fingerprint.put(&mut body);
        host.conclude("initiator", schedule.transcript(), &mut body);

        let mut finish = PacketKind::Finish.begin(0);
        schedule.finish_handle().put(&mut finish);
        schedule.seal("finish", &body, &mut finish);
        let schedule = schedule.after(&body);
        let role = Side::Initiator;
        let mask = rekey.map(|(_, mask)| mask);
        (
            Session {
                peer,
                commitment,
                profiles: shared,
                proposal,
                fingerprint,
                mask,
                role,
                schedule,
            },
            finish,
        )
    }
}

/// What every hello draws first.
struct Ephemeral {
    reply_handle: [u8; 16],
    kem_key: kem::PrivateKey,
}

impl Ephemeral {
    fn new(random: &mut Random) -> Self {
        let reply_handle = random.draw(Purpose::Handshake);
        Self { reply_handle, kem_key: kem::PrivateKey::new(random.secret(Purpose::Handshake)) }
    }

    fn wait(
        self,
        source: Source,
        selector: &[u8; 16],
        hello: Vec<u8>,
        admission: Admission,
    ) -> (Initiator, Vec<u8>) {
        let Self { reply_handle, kem_key } = self;
        let transcript = schedule::after_hello(source, selector, &hello);
        (Initiator { reply_handle, kem_key, transcript, admission }, hello)
    }
}
