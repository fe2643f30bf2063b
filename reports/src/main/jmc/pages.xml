<?xml version="1.0" encoding="UTF-8"?>
<!--
  Mission Control copies a top-level page, with those inside it, into a workspace once, and then
  remembers its id. Under a new id it would be there twice, and so would every finding.
  To add a page, give it parent="dev.lifeguard.overview.1" and put it at the top level.
-->
<pages>
  <page id="dev.lifeguard.overview.1" factory="dev.lifeguard.page">
    <state page="OVERVIEW"/>
    <page id="dev.lifeguard.findings.1" factory="dev.lifeguard.page">
      <state page="FINDINGS"/>
    </page>
    <page id="dev.lifeguard.pools.1" factory="dev.lifeguard.page">
      <state page="POOLS"/>
    </page>
    <page id="dev.lifeguard.sites.1" factory="dev.lifeguard.page">
      <state page="LINES"/>
    </page>
    <page id="dev.lifeguard.frames.1" factory="dev.lifeguard.page">
      <state page="FRAMES"/>
    </page>
  </page>
</pages>
