@param String site
!{int file = Page.startOfFile(site);}<code>${site.substring(0, file)}<wbr>${site.substring(file)}</code>