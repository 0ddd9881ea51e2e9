use std::{net::SocketAddr, path::PathBuf};

#[derive(Debug, clap::Args)]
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
