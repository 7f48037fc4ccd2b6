//! Codes 300 to 339: pairing, by a code or a link, and contact books.

codes! {
    300 CODE_FORMAT AskPerson "this is not a pairing code; type a channel number and four words";
    301 CODE_WORD AskPerson "a word of the pairing code is misspelt or out of place; check it with the person who made the code";
    302 CODE_SPENT AskPerson "this pairing code was already tried, and each works only once; make a new one";
    303 CODE_EXPIRED AskPerson "this pairing code is over 15 minutes old; make a new one";
    304 UNKNOWN_CHANNEL Discard "this agent offered no pairing code on this channel; drop the packet";
    305 CHANNEL_IN_USE FixCall "a pairing code is already offered on this channel; take another channel";
    306 BAD_POINT Discard "the key exchange holds an invalid curve point; start again with a new pairing code";
    307 HANDSHAKE_FAILED AskPerson "the code was wrong, or the handshake was altered on the way; start again with a new code or link";
    308 UNKNOWN_HANDSHAKE Discard "the packet belongs to no handshake in progress, and may be a late copy; drop it";
    309 OWN_ROOT AskPerson "the other side is this same person; give the code or link to someone else";
    310 FINGERPRINT_MISMATCH Discard "the two sides did not see the same handshake, so someone may have interfered; pair again";
    311 NO_COMMON_PROFILE AskPerson "the two agents do not both support the profile that this needs; pair again with it on both sides";
    312 NOT_ADMITTED Discard "no invite, card or bond of this agent admits the sender; they need a new invite";
    313 LINK_FORMAT AskPerson "this is not a whole Handfast invite or card; copy all of it again";
    314 INVITE_EXPIRED AskPerson "the invite has expired; ask for a new one";
    315 UNKNOWN_INVITE FixCall "no open invite has this id; list the invites to see which are open";
    316 BOOK_FORMAT AskPerson "this is not a whole and sound contact book, handover or request for one; make it again";
    317 DECLINED AskPerson "you declined this pairing; start again with a new code or link";
    318 DECLINED_BY_PEER AskPerson "the other person declined, or did not answer in time; start again with a new code or link";
    319 PAIRING_EXPIRED AskPerson "nobody completed this pairing in time; start again with a new code or link";
    320 PAIRING_CANCELLED AskPerson "this pairing was cancelled, or replaced by a later one; start again with a new code or link";
    321 AMBIGUOUS_CONTACT AskPerson "several contacts fit this name; add # and the last eight characters of the identity";
}
