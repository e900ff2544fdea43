<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en" sourcelanguage="en">
<context>
    <name>Announcer</name>
    <message numerus="yes">
        <source>%n more error(s): F2 lists them.</source>
        <translation>
            <numerusform>%n more error: F2 lists them.</numerusform>
            <numerusform>%n more errors: F2 lists them.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Batch</name>
    <message numerus="yes">
        <source>Carrying on with %n picture(s) to describe.</source>
        <translation>
            <numerusform>Carrying on with %n picture to describe.</numerusform>
            <numerusform>Carrying on with %n pictures to describe.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Write by hand for %n picture(s) not opened.</source>
        <translation>
            <numerusform>Write by hand for %n picture not opened.</numerusform>
            <numerusform>Write by hand for %n pictures not opened.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Describing %n picture(s).</source>
        <translation>
            <numerusform>Describing %n picture.</numerusform>
            <numerusform>Describing %n pictures.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Finished: %n picture(s) described.</source>
        <translation>
            <numerusform>Finished: %n picture described.</numerusform>
            <numerusform>Finished: %n pictures described.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n skipped: choose the filter “With a problem”.</source>
        <translation>
            <numerusform>%n skipped: choose the filter “With a problem”.</numerusform>
            <numerusform>%n skipped: choose the filter “With a problem”.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ListCommands</name>
    <message numerus="yes">
        <source>Opened %n picture(s).</source>
        <translation>
            <numerusform>Opened %n picture.</numerusform>
            <numerusform>Opened %n pictures.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Removed %n picture(s) from the list.</source>
        <translation>
            <numerusform>Removed %n picture from the list.</numerusform>
            <numerusform>Removed %n pictures from the list.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Brought back %n picture(s).</source>
        <translation>
            <numerusform>Brought back %n picture.</numerusform>
            <numerusform>Brought back %n pictures.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Forgot %n picture(s).</source>
        <translation>
            <numerusform>Forgot %n picture.</numerusform>
            <numerusform>Forgot %n pictures.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Found %n moved picture(s).</source>
        <translation>
            <numerusform>Found %n moved picture.</numerusform>
            <numerusform>Found %n moved pictures.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Exported %n picture(s) to {name}.</source>
        <translation>
            <numerusform>Exported %n picture to {name}.</numerusform>
            <numerusform>Exported %n pictures to {name}.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ListPane</name>
    <message numerus="yes">
        <source>%n picture(s) shown.</source>
        <translation>
            <numerusform>%n picture shown.</numerusform>
            <numerusform>%n pictures shown.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>MoreOptions</name>
    <message numerus="yes">
        <source>at most %n character(s)</source>
        <translation>
            <numerusform>at most %n character</numerusform>
            <numerusform>at most %n characters</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n noun(s)</source>
        <translation>
            <numerusform>%n noun</numerusform>
            <numerusform>%n nouns</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>PresetBox</name>
    <message numerus="yes">
        <source>Imported %n preset(s). Using “{name}”: {style}.</source>
        <translation>
            <numerusform>Imported %n preset. Using “{name}”: {style}.</numerusform>
            <numerusform>Imported %n presets. Using “{name}”: {style}.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Exported %n preset(s).</source>
        <translation>
            <numerusform>Exported %n preset.</numerusform>
            <numerusform>Exported %n presets.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>QuitGuard</name>
    <message numerus="yes">
        <source>The text of %n picture(s) is not saved: {reason}. Quit and lose it?</source>
        <translation>
            <numerusform>The text of %n picture is not saved: {reason}. Quit and lose it?</numerusform>
            <numerusform>The text of %n pictures is not saved: {reason}. Quit and lose it?</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Review</name>
    <message numerus="yes">
        <source>The filter hides %n picture(s).</source>
        <translation>
            <numerusform>The filter hides %n picture.</numerusform>
            <numerusform>The filter hides %n pictures.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Saving</name>
    <message numerus="yes">
        <source>%n picture(s) changed in the file, and had no text written: choose the filter “With a problem”.</source>
        <translation>
            <numerusform>%n picture changed in the file, and had no text written: choose the filter “With a problem”.</numerusform>
            <numerusform>%n pictures changed in the file, and had no text written: choose the filter “With a problem”.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Saved %n picture(s) in {files}. {key} undoes it.</source>
        <translation>
            <numerusform>Saved %n picture in {files}. {key} undoes it.</numerusform>
            <numerusform>Saved %n pictures in {files}. {key} undoes it.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n file</numerusform>
            <numerusform>%n files</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>StylePane</name>
    <message numerus="yes">
        <source>Matched %n example(s): {style}.</source>
        <translation>
            <numerusform>Matched %n example: {style}.</numerusform>
            <numerusform>Matched %n examples: {style}.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>wording</name>
    <message numerus="yes">
        <source>about %n word(s)</source>
        <translation>
            <numerusform>about %n word</numerusform>
            <numerusform>about %n words</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n word(s)</source>
        <translation>
            <numerusform>%n word</numerusform>
            <numerusform>%n words</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n character(s)</source>
        <translation>
            <numerusform>%n character</numerusform>
            <numerusform>%n characters</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n over the cap</source>
        <translation>
            <numerusform>%n over the cap</numerusform>
            <numerusform>%n over the cap</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>about %n second(s) left</source>
        <translation>
            <numerusform>about %n second left</numerusform>
            <numerusform>about %n seconds left</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>about %n minute(s) left</source>
        <translation>
            <numerusform>about %n minute left</numerusform>
            <numerusform>about %n minutes left</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>about %n hour(s) left</source>
        <translation>
            <numerusform>about %n hour left</numerusform>
            <numerusform>about %n hours left</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n other file(s) left out too.</source>
        <translation>
            <numerusform>%n other file left out too.</numerusform>
            <numerusform>%n other files left out too.</numerusform>
        </translation>
    </message>
</context>
</TS>
