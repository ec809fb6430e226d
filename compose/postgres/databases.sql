-- An ordinary role each for Atlas and Temporal, so that row-level security binds Atlas and neither can open the
-- other's databases. Running it again sets the passwords anew.
\set ON_ERROR_STOP on
\getenv atlas_password DB_PASSWORD_ATLAS
\getenv temporal_password DB_PASSWORD_TEMPORAL

-- A statement that fails would otherwise be logged, password and all.
SET log_min_error_statement = panic;

-- One goes into a URL and the other into YAML, neither of them escaped.
SELECT :'atlas_password' ~ '^[A-Za-z0-9]{16,}$' AND :'temporal_password' ~ '^[A-Za-z0-9]{16,}$' AS usable \gset
\if :usable
\else
DO $$ BEGIN RAISE 'DB_PASSWORD_ATLAS and DB_PASSWORD_TEMPORAL must each be 16 or more letters and digits.'; END $$;
\endif

SELECT format('CREATE ROLE %I', name) FROM unnest(ARRAY['atlas', 'temporal']) AS name
WHERE name NOT IN (SELECT rolname FROM pg_roles) \gexec
ALTER ROLE atlas LOGIN NOSUPERUSER NOBYPASSRLS PASSWORD :'atlas_password';
ALTER ROLE temporal LOGIN NOSUPERUSER NOBYPASSRLS PASSWORD :'temporal_password';

SELECT format('CREATE DATABASE %I OWNER %I', name, owner)
FROM (VALUES ('atlas', 'atlas'), ('temporal', 'temporal'), ('temporal_visibility', 'temporal')) AS wanted (name, owner)
WHERE name NOT IN (SELECT datname FROM pg_database) \gexec
REVOKE ALL ON DATABASE atlas, temporal, temporal_visibility FROM PUBLIC;
