<?xml version="1.0" encoding="UTF-8"?>
<!--
  Custom pages, in the form in which Mission Control saves them. It reads a page once for each
  workspace and then remembers its id, so a changed page needs a new id to reach existing users.

  A column's id is its field, a colon, and the kind of value that Mission Control's parser gives it.
  The figures are running totals, so the MAX of each is its last.
-->
<pages>
  <page id="dev.lifeguard.pools.1" factory="org.openjdk.jmc.flightrecorder.ui.itemhandler">
    <state defaultName="Pools" showFilter="false"
        description="Select a pool to chart it. With a leak, the objects in use keep climbing.">
      <pageFilter kind="TYPE" type="lifeguard.PoolStatistics"/>
      <topic value="Pools"/>
      <histogram groupBy="pool">
        <table sortColumn="MAXacquires:number">
          <column id="itemhistogram.key" width="360"/>
          <column id="MAXacquires:number" width="160" sortAscending="false"/>
          <column id="MAXreleases:number" width="160"/>
          <column id="MAXcreated:number" width="160"/>
          <column id="MAXpeakInUse:number" width="160"/>
          <column id="MAXdiscarded:number" width="160"/>
          <column id="MAXswept:number" width="160"/>
          <column id="MAXlost:number" width="160"/>
        </table>
      </histogram>
      <listAndChart selectedSubTab="1">
        <!-- Bars, because a line chart ignores the selection and would join the figures of all pools. -->
        <!--
          Mission Control looks an aggregate up by its translated name, and skips those that it does not find.
          So each series is here in English, and under the name that Japanese and Chinese share.
        -->
        <chartSettings barChartAttributes="inUse:number;Maximum,idle:number;Maximum,created:number;Maximum,inUse:number;&#x6700;&#x5927;,idle:number;&#x6700;&#x5927;,created:number;&#x6700;&#x5927;"/>
        <listSettings sortColumn="startTime:timestamp">
          <column id="startTime:timestamp" width="180" sortAscending="false"/>
          <column id="pool:text" width="300"/>
          <column id="inUse:number"/>
          <column id="idle:number"/>
          <column id="created:number"/>
          <column id="peakInUse:number"/>
          <column id="acquires:number"/>
          <column id="releases:number"/>
          <column id="discarded:number"/>
          <column id="swept:number"/>
          <column id="lost:number"/>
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
