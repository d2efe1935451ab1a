; The per-user installer. docs/install.md lists its switches and exit statuses.
!include common.nsh
SetCompressor ${COMPRESSOR}
!include MUI2.nsh
!include Sections.nsh
!include WinVer.nsh

!define LAUNCHER "Attention Machine.exe"
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\attn-machine"
; `attn-machine install-desktop` gives its shortcuts the same names.
!define IN_MENU "$SMPROGRAMS\${TITLE}.lnk"
!define AT_LOGIN "$SMSTARTUP\${TITLE}.lnk"
!define PROMPT "$SMPROGRAMS\Attention Machine command line.lnk"
!define DRAFT "$INSTDIR\${FILES}.new"
!define OLD "$INSTDIR\${FILES}.old"
!define FAILED 2
!define RUNNING 3

Name "${TITLE}"
BrandingText "${TITLE} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Attention Machine"
InstallDirRegKey HKCU "${KEY}" InstallLocation
AllowSkipFiles off

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "$INSTDIR\${LAUNCHER}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Stays)"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

!macro Words name english chinese
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_SIMPCHINESE} "${chinese}"
!macroend
!insertmacro Words Exhibit "The exhibit" "展品程序"
!insertmacro Words Kiosk "Start the kiosk at each login" "每次登录时启动展台模式"
!insertmacro Words TooOld "This needs Windows 10, version 1809, or later." \
  "需要 Windows 10 的 1809 版或更新的系统。"
!insertmacro Words Running "${TITLE} is running. Close it, then press Retry." \
  "程序正在运行。请先关闭它，再按“重试”。"
!insertmacro Words Unwritable \
  "The files cannot be written in $INSTDIR. Free some space, or choose a folder of your own." \
  "无法写入 $INSTDIR。请腾出磁盘空间，或另选一个属于你的文件夹。"
!insertmacro Words Stays \
  "The program will be removed. Your settings, logs, lessons and machines stay." \
  "将删除程序。你的设置、日志、课程和机器都会保留。"

; Windows lets nobody write to a library that is in use.
!macro WaitUntilClosed
  ${DoWhile} ${FileExists} "$INSTDIR\${FILES}\python3.dll"
    ClearErrors
    FileOpen $0 "$INSTDIR\${FILES}\python3.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${ExitDo}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
      SetErrorLevel ${RUNNING}
      Quit
    ${EndIf}
  ${Loop}
!macroend

Function GiveUpOnError
  ${If} ${Errors}
    MessageBox MB_ICONSTOP "$(Unwritable)" /SD IDOK
    SetErrorLevel ${FAILED}
    Abort
  ${EndIf}
FunctionEnd

; A folder cannot be moved while a virus scanner is reading in it.
!macro Move from to
  ${For} $0 1 60
    ClearErrors
    Rename "${from}" "${to}"
    ${IfNot} ${Errors}
      ${ExitFor}
    ${EndIf}
    Sleep 500
    SetErrors
  ${Next}
  Call GiveUpOnError
!macroend

Var Earlier ; the folder of an earlier installation

Section "$(Exhibit)"
  SectionIn RO
  !insertmacro WaitUntilClosed
  ; The new files are whole before the old ones go, so a full disk loses nothing.
  RMDir /r "${DRAFT}"
  RMDir /r "${OLD}"
  ClearErrors
  SetOutPath "${DRAFT}"
  Call GiveUpOnError
  File /r "${PROGRAM}/${FILES}/*"
  SetOutPath "$INSTDIR"
  ${If} ${FileExists} "$INSTDIR\${FILES}\*"
    !insertmacro Move "$INSTDIR\${FILES}" "${OLD}"
  ${EndIf}
  !insertmacro Move "${DRAFT}" "$INSTDIR\${FILES}"
  File /x "${FILES}" "${PROGRAM}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  RMDir /r "${OLD}"

  ${If} $Earlier != $INSTDIR ; otherwise they stay, with any flags that staff gave them
    Delete "${IN_MENU}"
    Delete "${AT_LOGIN}"
  ${EndIf}
  ${IfNot} ${FileExists} "${IN_MENU}"
    CreateShortcut "${IN_MENU}" "$INSTDIR\${LAUNCHER}"
  ${EndIf}
  ; This lets the taskbar pin the window by that shortcut.
  ExecWait '"$INSTDIR\${FILES}\pythonw.exe" -m attn_machine_ui.window.system.taskbar "${IN_MENU}"' $0
  CreateShortcut "${PROMPT}" "$INSTDIR\Command line.cmd"

  WriteRegStr HKCU "${KEY}" DisplayName "${TITLE}"
  WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${KEY}" DisplayIcon "$INSTDIR\${LAUNCHER}"
  WriteRegStr HKCU "${KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${KEY}" EstimatedSize $0
  WriteRegDWORD HKCU "${KEY}" NoModify 1
  WriteRegDWORD HKCU "${KEY}" NoRepair 1
SectionEnd

Section /o "$(Kiosk)" KIOSK
  ${IfNot} ${FileExists} "${AT_LOGIN}"
    CreateDirectory "$SMSTARTUP"
    CreateShortcut "${AT_LOGIN}" "$INSTDIR\${LAUNCHER}" "--kiosk"
  ${EndIf}
SectionEnd

Section
  ${IfNot} ${SectionIsSelected} ${KIOSK}
    Delete "${AT_LOGIN}"
  ${EndIf}
SectionEnd

!macro _Given _ switch yes no
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 "${switch}" $1
  IfErrors `${no}` `${yes}`
!macroend
!define Given `"" Given`

Function .onInit
  ${IfNot} ${AtLeastBuild} 17763
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    SetErrorLevel ${FAILED}
    Quit
  ${EndIf}
  ReadRegStr $Earlier HKCU "${KEY}" InstallLocation
  ${If} ${FileExists} "${AT_LOGIN}"
  ${OrIf} ${Given} "/KIOSK"
    ${IfNot} ${Given} "/NOKIOSK"
      !insertmacro SelectSection ${KIOSK}
    ${EndIf}
  ${EndIf}
FunctionEnd

Function .onInstFailed
  SetOutPath "$TEMP"
  RMDir /r "${DRAFT}"
  Rename "${OLD}" "$INSTDIR\${FILES}"
FunctionEnd

Section Uninstall
  !insertmacro WaitUntilClosed
  RMDir /r "$INSTDIR\${FILES}"
  Delete "$INSTDIR\${LAUNCHER}"
  Delete "$INSTDIR\attn-machine.exe"
  Delete "$INSTDIR\Command line.cmd"
  Delete "$INSTDIR\Licences.txt"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR" ; only if the user has put nothing there
  ReadRegStr $0 HKCU "${KEY}" InstallLocation
  ${If} $0 == $INSTDIR ; otherwise these belong to a later installation in another folder
    Delete "${IN_MENU}"
    Delete "${AT_LOGIN}"
    Delete "${PROMPT}"
    DeleteRegKey HKCU "${KEY}"
  ${EndIf}
SectionEnd
