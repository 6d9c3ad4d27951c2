<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rowan-recipe">
    <comment>Rowan recipe</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.rowan.Rowan"/>
    <glob pattern="*.rowan"/>
  </mime-type>
  <!-- Older desktops do not know these, and so would not offer Rowan for them. -->
  <mime-type type="application/jsonl">
    <comment>JSON Lines</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.jsonl"/>
    <glob pattern="*.ndjson"/>
  </mime-type>
  <mime-type type="application/vnd.apache.parquet">
    <comment>Parquet table</comment>
    <glob pattern="*.parquet"/>
  </mime-type>
  <mime-type type="application/x-duckdb">
    <comment>DuckDB database</comment>
    <glob pattern="*.duckdb"/>
  </mime-type>
</mime-info>
