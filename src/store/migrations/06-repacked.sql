-- store/upgrade.rs has moved what these held.
DROP TABLE skipped;
DROP TABLE issued;
DELETE FROM preferences WHERE user = '' AND name LIKE 'watched %';
