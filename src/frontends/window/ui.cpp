#include <imgui.h>

extern "C" {
#include "base/source.h"
#include "frontends/window/ui.h"
}

static_assert(sizeof(ImDrawVert) == sizeof(MkScreenVertex) && sizeof(ImDrawIdx) == sizeof(uint16_t),
              "ImGui's triangles are drawn as they are");

static const float FONT_HEIGHT = 16;
static const float PANEL_WIDTH = 20.3F; /* in font heights */
static const float SLIDER_WIDTH = 8;    /* likewise */
static const size_t MAX_LIST_ROWS = 7;

void mk_ui_start(MkScreen *screen, float scale) {
    mk_ui_stop();
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    ImGui::GetStyle().WindowRounding = 4;
    ImGui::GetStyle().FrameRounding = 3;
    ImGui::GetStyle().ScaleAllSizes(scale);

    static const ImWchar latin_to_cyrillic[] = {0x20, 0x52F, 0};
    const MkEmbedded *font = mk_embedded_find(nullptr, "DejaVuSans");
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    io.Fonts->AddFontFromMemoryTTF(const_cast<char *>(font->data), static_cast<int>(font->size),
                                   FONT_HEIGHT * scale, &config, latin_to_cyrillic);
    MkImage atlas = {0, 0, MK_PIXELS_RGBA, nullptr};
    io.Fonts->GetTexDataAsRGBA32(&atlas.pixels, &atlas.width, &atlas.height);
    mk_screen_set_font(screen, &atlas);
}

void mk_ui_stop() {
    if (ImGui::GetCurrentContext() != nullptr)
        ImGui::DestroyContext();
}

bool mk_ui_begin_frame(const MkUiInput *input) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize =
        ImVec2(static_cast<float>(input->size.width), static_cast<float>(input->size.height));
    io.MousePos = ImVec2(input->x, input->y);
    io.MouseDown[0] = input->is_down;
    io.MouseWheel = input->wheel;
    ImGui::NewFrame();
    return io.WantCaptureMouse;
}

void mk_ui_end_frame() {
    ImGui::Render();
}

void mk_ui_draw(const MkScreen *screen) {
    const ImDrawData *data = ImGui::GetDrawData();
    for (int i = 0; i < data->CmdListsCount; i++) {
        const ImDrawList *list = data->CmdLists[i];
        for (const ImDrawCmd &command : list->CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            const MkScreenTriangles triangles = {
                reinterpret_cast<const MkScreenVertex *>(list->VtxBuffer.Data),
                static_cast<size_t>(list->VtxBuffer.Size),
                list->IdxBuffer.Data + command.IdxOffset,
                command.ElemCount,
                {static_cast<int>(clip.x), static_cast<int>(clip.y),
                 static_cast<int>(clip.z - clip.x), static_cast<int>(clip.w - clip.y)}};
            mk_screen_draw(screen, &triangles);
        }
    }
}

void mk_ui_begin_panel() {
    const float unit = ImGui::GetFontSize();
    ImGui::SetNextWindowPos(ImVec2(unit / 2, unit / 2), ImGuiCond_Once);
    ImGui::SetNextWindowSizeConstraints(
        ImVec2(PANEL_WIDTH * unit, 0),
        ImVec2(PANEL_WIDTH * unit, ImGui::GetIO().DisplaySize.y - unit));
    ImGui::Begin("Manikin", nullptr,
                 ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoTitleBar);
}

void mk_ui_end_panel() {
    ImGui::End();
}

bool mk_ui_begin_menu_bar() {
    return ImGui::BeginMenuBar();
}

void mk_ui_end_menu_bar() {
    ImGui::EndMenuBar();
}

bool mk_ui_begin_menu(const char *name) {
    return ImGui::BeginMenu(name);
}

void mk_ui_end_menu() {
    ImGui::EndMenu();
}

bool mk_ui_menu_item(const char *name, const char *shortcut, bool checked) {
    return ImGui::MenuItem(name, shortcut, checked);
}

bool mk_ui_radio(const char *name, bool chosen) {
    return ImGui::RadioButton(name, chosen);
}

bool mk_ui_button(const char *name, const char *hint, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    const bool chosen = ImGui::Button(name);
    ImGui::EndDisabled();
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
        ImGui::SetTooltip("%s", hint);
    return chosen;
}

bool mk_ui_slider(double *value, double least, double most, const char *format) {
    ImGui::SetNextItemWidth(-1);
    return ImGui::SliderScalar("##slider", ImGuiDataType_Double, value, &least, &most, format,
                               ImGuiSliderFlags_NoInput);
}

/* ImGui's own labels would give a meaning to "##" in a name. */
static void end_row(const char *label) {
    ImGui::SameLine();
    ImGui::TextUnformatted(label);
    ImGui::PopID();
}

MkUiEdit mk_ui_labelled_slider(int id, const char *label, double *value, double least, double most,
                               const char *format) {
    ImGui::PushID(id);
    ImGui::SetNextItemWidth(SLIDER_WIDTH * ImGui::GetFontSize());
    const bool changed = ImGui::SliderScalar("##slider", ImGuiDataType_Double, value, &least, &most,
                                             format, ImGuiSliderFlags_NoInput);
    const bool released = ImGui::IsItemDeactivatedAfterEdit();
    end_row(label);
    return released ? MK_UI_RELEASED : changed ? MK_UI_CHANGED : MK_UI_UNTOUCHED;
}

bool mk_ui_list_item(int id, const char *label, bool chosen) {
    ImGui::PushID(id);
    ImGui::AlignTextToFramePadding();
    const bool clicked = ImGui::Selectable("##item", chosen);
    end_row(label);
    return clicked;
}

bool mk_ui_begin_list(const char *name, size_t rows, bool starts_open) {
    if (!ImGui::CollapsingHeader(name, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0))
        return false;
    const float shown = static_cast<float>(rows < MAX_LIST_ROWS ? rows : MAX_LIST_ROWS);
    ImGui::BeginChild(name, ImVec2(0, shown * ImGui::GetFrameHeightWithSpacing()));
    return true;
}

void mk_ui_end_list() {
    ImGui::EndChild();
}

void mk_ui_same_line() {
    ImGui::SameLine();
}

void mk_ui_separator() {
    ImGui::Separator();
}

void mk_ui_text(const char *text, MkTone tone) {
    static const ImU32 colors[] = {IM_COL32(240, 240, 240, 255), IM_COL32(160, 160, 160, 255),
                                   IM_COL32(255, 205, 80, 255), IM_COL32(255, 125, 115, 255)};
    ImGui::PushStyleColor(ImGuiCol_Text, colors[tone]);
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}
