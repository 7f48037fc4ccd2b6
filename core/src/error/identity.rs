//! Codes 100 to 199: certificates, addresses, wallets and artifacts.

codes! {}
