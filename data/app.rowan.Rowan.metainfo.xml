<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.rowan.Rowan</id>
  <name>Rowan</name>
  <summary>Clean, total and compare tables of any size</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Rowan opens CSV, JSON, SQLite and Parquet files, workbooks and folders of photos at once, at any size. It shows
      them as a table, a list or sections, beside a form for one record.
    </p>
    <ul>
      <li>Every cell stays as it is written, so a zip code keeps its zeros</li>
      <li>Search, filter, sort and group millions of rows with no import step</li>
      <li>Total, chart, clean up, look up, compare and merge, or ask in SQL</li>
      <li>Check a table against rules, and send back its bad rows</li>
      <li>Add and delete rows in a workbook, and its formulas follow</li>
      <li>Print a report, or save it as a PDF or a formatted workbook</li>
      <li>Do the monthly job once, and run it again as a recipe</li>
      <li>Open tables on PostgreSQL and Trino, where the server does the work</li>
      <li>A save changes only the bytes that you edited, and every edit can be undone</li>
    </ul>
  </description>
  <launchable type="desktop-id">app.rowan.Rowan.desktop</launchable>
  <provides>
    <binary>rowan</binary>
  </provides>
  <translation type="gettext">rowan</translation>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.3.0" date="2027-01-02"/>
    <release version="0.2.0" date="2026-12-31"/>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
