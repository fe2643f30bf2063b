@param long value
@param String bound = ""
<td data-value="${value}">${bound}${dev.lifeguard.reports.model.Formats.number(value)}</td>
