project(
  'manikin',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'optimization=2', 'warning_level=2'],
)

cc = meson.get_compiler('c')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DMK_VERSION="@0@"'.format(meson.project_version()),
  '-DCGLM_ALL_UNALIGNED', # matrices live in malloc's memory, whatever -march asks for
  '-ffp-contract=off', # fused arithmetic would make pictures depend on the compiler
  '-fno-math-errno',
  language: 'c',
)

headers_only = {'compile_args': true, 'includes': true}
libraries = [
  dependency('cglm').partial_dependency(kwargs: headers_only),
  dependency('egl').partial_dependency(kwargs: headers_only),
  dependency('jansson'),
  dependency('libisal'),
  dependency('lua5.3', 'lua-5.3', 'lua53', include_type: 'system'),
  dependency('stb', include_type: 'system'),
  cc.find_library('csv', has_headers: ['csv.h']),
  cc.find_library('gif', has_headers: ['gif_lib.h']),
  cc.find_library('dl', required: false),
  cc.find_library('m'),
]

subdir('scripts')
subdir('src')

commands = static_library('commands', cli_sources, c_args: strict_warnings, dependencies: internals)

programs = [
  executable(
    'manikin',
    'src/frontends/cli/main.c',
    c_args: strict_warnings,
    link_with: commands,
    dependencies: internals,
    install: true,
  ),
]

window = get_option('window')
glfw = dependency('glfw3', required: window)
imgui = dependency('imgui', include_type: 'system', required: window)
has_window = glfw.found() and imgui.found() and add_languages('cpp', native: false, required: window)
if has_window
  programs += executable(
    'manikin-view',
    window_sources,
    c_args: strict_warnings,
    link_with: commands,
    dependencies: [internals, glfw, imgui, dependency('threads')],
    install: true,
  )
endif

subdir('src/frontends/manual')
if get_option('tests')
  subdir('tests')
endif

summary({'window': has_window, 'tests': get_option('tests'), 'strict warnings': get_option('strict')}, bool_yn: true)
