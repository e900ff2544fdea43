; The Windows installer, for one user. windows.py defines Version and Window, and writes explorer.iss.
; The model and the workspace are in {localappdata}\altsmith, which uninstalling leaves alone.

[Setup]
AppId=Altsmith
AppName=Altsmith
AppVersion={#Version}
PrivilegesRequired=lowest
DefaultDirName={autopf}\Altsmith
; With no choice of folder, [InstallDelete] can never meet another program's files.
DisableDirPage=yes
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
UninstallDisplayIcon={app}\{#Window}
SolidCompression=yes
OutputDir=..\dist
OutputBaseFilename=altsmith-{#Version}-setup

[Tasks]
Name: explorer; Description: "Add ""Describe with Altsmith"" to the &menu of pictures and documents"
Name: shortcutkey; Description: "Describe the &clipboard with Ctrl+Alt+Shift+D"

[InstallDelete]
; An earlier version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\dist\altsmith\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Altsmith"; Filename: "{app}\{#Window}"
Name: "{autoprograms}\Describe the Clipboard"; Filename: "{app}\{#Window}"; Parameters: "--clipboard"; HotKey: "ctrl+alt+shift+d"; Tasks: shortcutkey

[Registry]
#include "..\build\explorer.iss"

[Run]
Filename: "{app}\{#Window}"; Description: "{cm:LaunchProgram,Altsmith}"; Flags: postinstall nowait skipifsilent
