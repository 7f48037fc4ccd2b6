"""The protocol, with a module for each page of spec/. It is for tests: nothing here is hardened."""
