<?xml version="1.0" encoding="UTF-8"?>
<!--
  Custom pages, in the form in which Mission Control saves them. It reads a page once for each
  workspace and then remembers its id, so a changed page needs a new id to reach existing users.

  A column's id is its field, a colon, and the kind of value that Mission Control's parser gives it.
-->
<pages>
  <page id="dev.lifeguard.pools.1" factory="org.openjdk.jmc.flightrecorder.ui.itemhandler">
    <state defaultName="Pools" showFilter="false"
        description="Select a pool to see its figures, newest first. With a leak, the objects in use keep climbing.">
      <pageFilter kind="TYPE" type="lifeguard.PoolStatistics"/>
      <topic value="Pools"/>
      <histogram groupBy="pool">
        <table sortColumn="itemhistogram.key">
          <column id="itemhistogram.key" width="360" sortAscending="true"/>
        </table>
      </histogram>
      <listAndChart>
        <listSettings sortColumn="startTime:timestamp">
          <column id="startTime:timestamp" width="180" sortAscending="false"/>
          <column id="pool:text" width="300"/>
          <column id="inUse:raw number"/>
          <column id="idle:raw number"/>
          <column id="created:raw number"/>
          <column id="peakInUse:raw number"/>
          <column id="acquires:raw number"/>
          <column id="releases:raw number"/>
          <column id="discarded:raw number"/>
          <column id="swept:raw number"/>
          <column id="lost:raw number"/>
        </listSettings>
      </listAndChart>
    </state>

    <page id="dev.lifeguard.sites.1" factory="org.openjdk.jmc.flightrecorder.ui.itemhandler">
      <state defaultName="Acquire Samples" showFilter="false"
          description="A sample of the acquires. Select a site to see its callers in the Stack Trace view.">
        <pageFilter kind="TYPE" type="lifeguard.Acquire"/>
        <histogram groupBy="site">
          <table sortColumn="itemhistogram.count">
            <column id="itemhistogram.key" width="480"/>
            <column id="itemhistogram.count" width="140" sortAscending="false"/>
          </table>
        </histogram>
      </state>
    </page>
  </page>
</pages>
