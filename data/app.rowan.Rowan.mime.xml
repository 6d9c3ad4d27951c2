<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rowan-recipe">
    <comment>Rowan recipe</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.rowan.Rowan"/>
    <glob pattern="*.rowan"/>
  </mime-type>
</mime-info>
