@param dev.lifeguard.reports.model.Finding finding
<div><h4>Why it matters</h4><p>${finding.effect()}</p></div>
