cmocka = dependency('cmocka')

support = static_library(
  'support',
  'support/gltf.c', 'support/puppets.c',
  'support/sessions.c',
  'support/shell.c',
  c_args: '-Wno-unused-parameter',
  dependencies: [internals, cmocka],
)

faulty_egl = shared_module(
  'faulty_egl',
  'support/faulty_egl.c',
  dependencies: cc.find_library('dl', required: false),
)

variables = {
  'ROOT': meson.project_source_root(),
  'FAULTY_EGL_LIBRARY': faulty_egl.full_path(),
  'REAL_EGL': dependency('egl').get_variable('libdir') / 'libEGL.so.1',
  'BUILD': meson.project_build_root(),
  'MANIKIN_BACKEND': '',
  # A status that the program itself never has.
  # The sanitizer guesses the bounds of a loaded library's thread-local storage from its address. A
  # wrong guess crashes the leak check, which finds that storage without it.
  # Holding back the usual 256 MiB of freed memory makes each start of Mesa a third slower.
  'ASAN_OPTIONS': ':'.join([
    'exitcode=99',
    'handle_sigill=1',
    'allocator_may_return_null=1',
    'intercept_tls_get_addr=0',
    'quarantine_size_mb=32',
  ]),
  'UBSAN_OPTIONS': 'exitcode=99:halt_on_error=1:print_stacktrace=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + (
    meson.current_source_dir() / 'support/leaks.supp'
  ),
}
on_cpu = environment(variables + {'MANIKIN_BACKEND': 'cpu'})
on_cpu.prepend('PATH', meson.project_build_root())
environment = environment(variables)
environment.prepend('PATH', meson.project_build_root())

# These run a second time, as NAME_on_cpu.
for_both_back_ends = [
  'materials',
  'model_lights',
  'model_materials',
  'passes',
  'picking',
  'pictures',
  'scenery',
  'shadows',
  'surroundings',
]

# These start first, so that no core is idle at the end.
longest = ['docs', 'every_kind', 'install', 'matrix', 'scan', 'window']

names = [
  'assimp',
  'backends',
  'bare_meshes',
  'base',
  'batch_shortcuts',
  'bvh',
  'character',
  'clips',
  'command_line',
  'compare',
  'compression',
  'conventions',
  'counts',
  'crowds',
  'datasets',
  'docs',
  'documents',
  'editor_help',
  'elementary',
  'every_kind',
  'exactness',
  'export',
  'fast_paths',
  'faults',
  'file_formats',
  'films',
  'frame_folders',
  'frames',
  'gltf',
  'gltf_clips',
  'gltf_faults',
  'goldens',
  'humanoid',
  'install',
  'intent',
  'interaction',
  'interaction_properties',
  'joints',
  'kinematics',
  'layers',
  'lens',
  'levels',
  'lint',
  'marking',
  'materials',
  'matrix',
  'memory_cap',
  'mesh_cache',
  'meshes',
  'model_checks',
  'model_commands',
  'model_lights',
  'model_materials',
  'model_sessions',
  'model_stages',
  'mtl',
  'outputs',
  'painting',
  'parity',
  'passes',
  'picking',
  'pictures',
  'pool',
  'pose_sources',
  'rasteriser',
  'released',
  'replay',
  'retargeting',
  'rig_suites',
  'robots',
  'sandbox',
  'saved_files',
  'scale',
  'scan',
  'scenery',
  'script_models',
  'scripts',
  'shader_cache',
  'shadows',
  'sheets',
  'sprites',
  'stage_names',
  'stages',
  'suites',
  'surroundings',
  'three',
  'vector_code',
  'window',
]

foreach name : names
  program = executable(
    'test_' + name,
    'test_' + name + '.c',
    c_args: '-Wno-unused-parameter', # cmocka gives each test a state
    link_with: support,
    dependencies: [internals, cmocka],
    override_options: ['optimization=0'], # the work is done in the library, and this builds sooner
  )
  test(
    name,
    program,
    env: environment,
    depends: [programs, faulty_egl, shared_files],
    suite: name in ['docs', 'install', 'matrix', 'memory_cap'] ? 'unsanitized' : [],
    priority: name in longest ? 1 : 0,
    timeout: 600,
  )
  if name in for_both_back_ends
    test(name + '_on_cpu', program, env: on_cpu, depends: [programs, faulty_egl], timeout: 600)
  endif
endforeach

subdir('fuzz')
