@echo off
rem Open this user's case files with ChatBio. Run it again after moving the folder.
set "program=%~dp0chatbio-gui.exe"
reg add HKCU\Software\Classes\.chatbio /ve /d ChatBio.Case /f
reg add HKCU\Software\Classes\ChatBio.Case /ve /d "ChatBio case" /f
reg add HKCU\Software\Classes\ChatBio.Case\DefaultIcon /ve /d "%program%,0" /f
reg add HKCU\Software\Classes\ChatBio.Case\shell\open\command /ve /d "\"%program%\" \"%%1\"" /f
