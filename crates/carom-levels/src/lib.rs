//! Level files for Carom.
