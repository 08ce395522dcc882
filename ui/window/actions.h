#pragma once

#include "checking/level_actions.h"
#include "importing/source_actions.h"
#include "sharing/share_actions.h"
#include "traces/trace_actions.h"
#include "window/help_actions.h"
#include "workbench/actions/clipboard_actions.h"
#include "workbench/actions/debug_actions.h"
#include "workbench/actions/edit_actions.h"
#include "workbench/actions/file_actions.h"
#include "workbench/actions/player_actions.h"
#include "workbench/actions/run_actions.h"
#include "workbench/actions/tool_actions.h"
#include "workbench/actions/view_actions.h"
#include "workbench/actions/what_if_actions.h"

namespace graze::ui {

class Workbench;

/// All the actions of one window's menus, by job.
struct Actions {
    Actions(Workbench& workbench, TraceViewer& traces, const Attention& attention, QWidget* window);

    FileActions file;
    SourceActions source;
    EditActions edit;
    ClipboardActions clipboard;
    ViewActions view;
    OverlayActions overlays;
    ThemeActions themes;
    ToolActions tools;
    RunActions run;
    BeepAction beep;
    DebugActions debug;
    WhatIfActions whatIf;
    TraceActions trace;
    ShareActions share;
    LevelActions level;
    PlayerActions player;
    HelpActions help;
};

} // namespace graze::ui
