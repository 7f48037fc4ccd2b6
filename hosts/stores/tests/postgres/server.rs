//! A PostgreSQL server of the test's own, on a socket in a temporary folder.

use handfast_store::PostgresStore;
use handfast_store::r2d2_postgres::postgres::{Config, NoTls};
use handfast_store::r2d2_postgres::{PostgresConnectionManager, r2d2};
use tempfile::TempDir;
use testkit::postgres::Cluster;

type Manager = PostgresConnectionManager<NoTls>;
pub type Pool = r2d2::Pool<Manager>;
pub type Rows = PostgresStore<Manager>;

pub struct Server {
    _cluster: Cluster,
    folder: TempDir,
}

impl Server {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let cluster = Cluster::create(folder.path());
        cluster.start("-h '' -F");
        Self { _cluster: cluster, folder }
    }

    /// What one replica does when it starts.
    pub fn connect(&self) -> Pool {
        let pool = self.pool_for("test");
        Rows::create_tables(&pool).unwrap();
        pool
    }

    pub fn pool_for(&self, role: &str) -> Pool {
        let mut config = Config::new();
        config.host_path(self.folder.path()).user(role).dbname("postgres");
        Pool::builder().max_size(3).build(Manager::new(config, NoTls)).unwrap()
    }
}
