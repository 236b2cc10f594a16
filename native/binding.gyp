{
  # The same sources are built once for each instruction set; core/io/addon.ts loads the widest that the processor has.
  # scripts/setup/build.js says where the headers are.
  'target_defaults': {
    'sources': ['addon.cc', 'linalg.cc', 'solver.cc'],
    'include_dirs': ['<(addon_api)', '<(eigen)'],
    'defines': ['NAPI_VERSION=8', 'NAPI_CPP_EXCEPTIONS', 'NODE_ADDON_API_CPP_EXCEPTIONS_ALL', 'NDEBUG', 'EIGEN_FAST_MATH=0'],
    'cflags!': ['-fno-exceptions', '-fno-omit-frame-pointer'],
    'cflags_cc!': ['-fno-exceptions'],
    # GCC 12 takes the deliberately undefined vectors of its own AVX-512 headers for mistakes.
    'cflags_cc': ['-O3', '-fvisibility=hidden', '-Wno-maybe-uninitialized', '-Wno-uninitialized', '-Wno-ignored-attributes', '-Wno-unused-variable'],
    'xcode_settings': {'GCC_ENABLE_CPP_EXCEPTIONS': 'YES', 'GCC_SYMBOLS_PRIVATE_EXTERN': 'YES', 'MACOSX_DEPLOYMENT_TARGET': '12.0'},
    'msvs_settings': {'VCCLCompilerTool': {'ExceptionHandling': 1, 'AdditionalOptions': ['/utf-8', '/bigobj']}},
    # Node turns off the exceptions of Microsoft's standard library, which then keeps no copy of their messages.
    'defines!': ['_HAS_EXCEPTIONS=0'],
  },
  'targets': [{'target_name': 'baseline'}],
  'conditions': [
    ['target_arch=="x64"', {
      'targets': [
        {
          'target_name': 'avx2',
          'cflags_cc': ['-mavx2', '-mfma'],
          'xcode_settings': {'OTHER_CPLUSPLUSFLAGS': ['-mavx2', '-mfma']},
          'msvs_settings': {'VCCLCompilerTool': {'AdditionalOptions': ['/arch:AVX2']}},
        },
        {
          'target_name': 'avx512',
          'cflags_cc': ['-mavx512f', '-mavx512dq', '-mavx512vl', '-mfma'],
          'xcode_settings': {'OTHER_CPLUSPLUSFLAGS': ['-mavx512f', '-mavx512dq', '-mavx512vl', '-mfma']},
          'msvs_settings': {'VCCLCompilerTool': {'AdditionalOptions': ['/arch:AVX512']}},
        },
      ],
    }],
  ],
}
