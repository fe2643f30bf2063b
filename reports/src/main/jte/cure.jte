@param dev.lifeguard.reports.model.Finding finding
<div><h4>What it does to the game</h4><p>${finding.effect()}</p></div>
<div class="remedy"><h4>What to change</h4><p>${finding.remedy()}</p></div>
