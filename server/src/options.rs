use std::{net::SocketAddr, path::PathBuf};

/// A live shared table for role-playing games. Run it, open the address that it prints, and invite your players.
#[derive(Debug, clap::Parser)]
#[command(name = "emberclock", version)]
pub struct Options {
    /// Where to listen. The default can be reached from the local network.
    #[arg(long, value_name = "ADDR:PORT", default_value = "0.0.0.0:3000")]
    pub bind: SocketAddr,

    /// Where the private Postgres keeps the tables [default: emberclock in your data folder]
    #[arg(long, value_name = "FOLDER")]
    pub data_dir: Option<PathBuf>,

    /// A Postgres to use in place of the private one.
    #[arg(long, value_name = "URL", env = "DATABASE_URL", hide_env_values = true)]
    pub database_url: Option<String>,
}
