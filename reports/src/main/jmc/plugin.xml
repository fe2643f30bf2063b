<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.2"?>
<plugin>
  <!-- One element only: Mission Control loads all the rules in META-INF/services once for each. -->
  <extension point="org.openjdk.jmc.flightrecorder.rules.ruleProvider">
    <ruleProvider/>
  </extension>
  <!-- Weights are compared as text. Mission Control's own pages have 100, and ours follow them. -->
  <extension point="org.openjdk.jmc.flightrecorder.ui.datapage">
    <factory id="dev.lifeguard.page" class="dev.lifeguard.reports.jmc.desktop.PageFactory"/>
    <pages file="pages.xml" weight="200"/>
  </extension>
</plugin>
